// Reads a launch's arguments from Python objects. This is the hot path of a launch, so it only
// takes what needs no more than a look: numbers, None, and Kiln's own objects. For all else it
// gives up, and ../kiln/_launch.py converts those first.
#pragma once

#include "module.hpp"

namespace kiln::python {

/// A value with its bytes.
struct OwnedValue {
    DataType type;
    std::string bytes;

    dynamic::Value borrow() const { return {type, bytes.data()}; }
};

struct Local {
    DataType element;
    std::size_t count;
};

/// Tells this file the classes that it must know by sight.
void learn_buffer_class(nb::handle type);
void learn_range_class(nb::handle type);
void learn_scalar_class(nb::handle type, const DataType& holds);

/// From what `extent_of` takes, or from a Range of ../kiln/ranges.py.
Range range_of(nb::handle range);

class Arguments {
public:
    /// `given` must outlive it.
    explicit Arguments(std::span<PyObject* const> given);
    explicit Arguments(const nb::tuple& given)
        : Arguments({PySequence_Fast_ITEMS(given.ptr()), given.size()}) {}
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments() = default;

    /// False if one of them must first be converted.
    bool are_plain() const noexcept { return are_plain_; }
    /// Throws ArgumentError unless they are plain.
    std::span<const dynamic::AnyArgument> list() const;

private:
    using Scalar = std::uint64_t;
    static constexpr std::size_t usual_count = 16;

    static bool read(nb::handle given, Scalar& scalar, dynamic::AnyArgument& argument);

    std::array<dynamic::AnyArgument, usual_count> usual_arguments_;
    std::array<Scalar, usual_count> usual_scalars_;
    std::vector<dynamic::AnyArgument> many_arguments_;
    std::vector<Scalar> many_scalars_;
    std::span<dynamic::AnyArgument> arguments_;
    bool are_plain_ = true;
};

} // namespace kiln::python
