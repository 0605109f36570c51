#pragma once

#include "building_blocks/operands.hpp"

#include <kiln/algorithms/input.hpp>

#include <span>

namespace kiln::algorithms::detail {

/// An expression together with its variables, as formula.h evaluates it at each index. It borrows
/// all its parts from the call.
struct Formula {
    /// For messages.
    std::string_view algorithm{};
    std::string_view expression{};
    std::span<const Input> inputs{};
    ElementType result{};
    /// The result is 1 if the expression holds, and else 0.
    bool is_condition = false;

    /// Throws ArgumentError unless the inputs' names and types can be used.
    void check_variables() const;
    /// Throws ArgumentError unless each buffer has `count` elements.
    void require_size(std::size_t count) const;
    /// The size of the largest element that it reads from a buffer, and that of one from each.
    std::size_t widest_input() const;
    std::size_t input_bytes() const;

    /// Appends the inputs to a kernel's arguments. `usable` may put a copy in a buffer's place.
    template <class Usable>
    void add_arguments(std::vector<Argument>& arguments, const Usable& usable) const;
};

void add_to_key(std::string& key, const Formula& formula);

/// Whether a user's text may stand in a kernel as a name.
bool is_name(std::string_view name);

inline bool is_buffer(const Input& input) { return input.argument.value_bytes().empty(); }
ElementType element_type(const Input& input);

/// The type that a kernel's pointer has. A half is passed as its bits.
constexpr Type stored_type(const ElementType& element) {
    const Type type = element.type;
    return type.kind == TypeKind::float16 ? Type{TypeKind::uint16, type.width, type.size} : type;
}

/// A buffer as an argument for such a pointer.
inline Argument typed(const ElementType& element, const Bytes& bytes) {
    return Argument::buffer(stored_type(element), bytes);
}
inline Argument typed(const Elements& buffer) { return typed(buffer.element, buffer.bytes); }

/// `x` for the elements of `in`, and then the user's `others`.
std::vector<Input> with_x(const Elements& in, const std::vector<Input>& others = {});

template <class Usable>
void Formula::add_arguments(std::vector<Argument>& arguments, const Usable& usable) const {
    for (const Input& input : inputs) {
        const ElementType element = element_type(input);
        arguments.push_back(
            is_buffer(input)
                ? typed(element, usable(input.argument.buffer_bytes()))
                : Argument::value(stored_type(element), input.argument.value_bytes().data()));
    }
}

} // namespace kiln::algorithms::detail
