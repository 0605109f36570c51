// The kernel library. Each function takes the parameters of its namesake in
// <kiln/algorithms/dynamic.hpp>, all of them by position.
#include "arguments.hpp"

#include <kiln/algorithms/dynamic.hpp>

namespace kiln::python {
namespace {

namespace library = algorithms::dynamic;
using algorithms::Operation;
using algorithms::QueueOrGraph;

/// How a parameter of the type `T` comes from Python: as a `Given`, which `convert` turns into
/// something that a `T` can be made from.
template <class T> struct From {
    using Given = T;
    static Given convert(Given given) { return given; }
};

template <> struct From<const QueueOrGraph&> {
    using Given = nb::handle;
    static QueueOrGraph convert(Given given) {
        return nb::isinstance<Queue>(given) ? QueueOrGraph(nb::cast<const Queue&>(given))
                                            : QueueOrGraph(nb::cast<const Graph&>(given));
    }
};

template <> struct From<const Extent&> {
    using Given = nb::handle;
    static Extent convert(Given given) { return extent_of(given, "a shape"); }
};

template <> struct From<const dynamic::Value&> {
    using Given = const OwnedValue&;
    static dynamic::Value convert(Given given) { return given.borrow(); }
};

/// An optional parameter is a tuple of one item or none.
template <> struct From<const library::Start&> {
    using Given = const nb::tuple&;
    static library::Start convert(Given given) {
        return given.size() == 0 ? library::Start()
                                 : nb::cast<const OwnedValue&>(given[0]).borrow();
    }
};

template <> struct From<std::optional<algorithms::AlongAxis>> {
    using Given = const nb::tuple&;
    static std::optional<algorithms::AlongAxis> convert(Given given) {
        if (given.size() == 0) {
            return std::nullopt;
        }
        return algorithms::AlongAxis{nb::cast<std::size_t>(given[0])};
    }
};

template <> struct From<library::Variables> {
    using Given = const nb::dict&;
    static std::vector<library::Variable> convert(Given given) {
        std::vector<library::Variable> variables;
        for (const auto& [name, operand] : given) {
            library::Variable& variable = variables.emplace_back(nb::cast<std::string>(name));
            if (nb::isinstance<AnyBuffer>(operand)) {
                variable.given = nb::cast<const AnyBuffer&>(operand);
            } else {
                variable.given = nb::cast<const OwnedValue&>(operand).borrow();
            }
        }
        return variables;
    }
};

/// Each is true for its second enumerator: descending, or inverse.
template <class T>
    requires(std::same_as<T, algorithms::SortOrder> || std::same_as<T, algorithms::Direction>)
struct From<T> {
    using Given = bool;
    static T convert(Given given) { return static_cast<T>(given); }
};

/// Functions with the same parameters share their code.
template <class... Parameters>
void bind(nb::module_& module, const char* name, void (*function)(Parameters...)) {
    module.def(name, [function](typename From<Parameters>::Given... given) {
        [function](auto&&... converted) {
            const WithoutGil released;
            function(converted...);
        }(From<Parameters>::convert(given)...);
    });
}

void matmul(const QueueOrGraph& queue, const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c,
            std::size_t m, std::size_t n, std::size_t k,
            const algorithms::ProductOptions& options) {
    library::matmul(queue, a, b, c, {m, n, k}, options);
}

void bind_settings(nb::module_& module) {
    using algorithms::Philox;
    using algorithms::ProductOptions;
    nb::class_<Operation>(module, "Operation")
        .def(nb::init<std::string, std::string, bool>())
        .def_static("sum", &Operation::sum)
        .def_static("product", &Operation::product)
        .def_static("minimum", &Operation::minimum)
        .def_static("maximum", &Operation::maximum);
    nb::class_<Philox>(module, "Philox")
        .def(nb::init<std::uint64_t, std::uint64_t, std::uint64_t>())
        .def_ro("block", &Philox::block);
    nb::class_<ProductOptions>(module, "ProductOptions")
        .def(nb::init<bool, bool, double, double>())
        .def_rw("batch", &ProductOptions::batch)
        .def_rw("stride_a", &ProductOptions::stride_a)
        .def_rw("stride_b", &ProductOptions::stride_b);
}

} // namespace

void bind_algorithms(nb::module_& module) {
    bind_settings(module);
    bind(module, "transform", &library::transform);
    bind(module, "reduce", &library::reduce);
    bind(module, "inclusive_scan", &library::inclusive_scan);
    bind(module, "exclusive_scan", &library::exclusive_scan);
    bind(module, "transform_reduce", &library::transform_reduce);
    bind(module, "dot", &library::dot);
    bind(module, "count_if", &library::count_if);
    bind(module, "argmin", &library::argmin);
    bind(module, "argmax", &library::argmax);
    bind(module, "reduce_segments", &library::reduce_segments);
    bind(module, "reduce_axis", &library::reduce_axis);
    bind(module, "reduce_by_key", &library::reduce_by_key);
    bind(module, "copy_if", &library::copy_if);
    bind(module, "unique", &library::unique);
    bind(module, "partition", &library::partition);
    bind(module, "stable_partition", &library::stable_partition);
    bind(module, "sort", &library::sort);
    bind(module, "sort_by_key", &library::sort_by_key);
    bind(module, "argsort", &library::argsort);
    bind(module, "sort_by", &library::sort_by);
    bind(module, "lower_bound", &library::lower_bound);
    bind(module, "upper_bound", &library::upper_bound);
    bind(module, "gather", &library::gather);
    bind(module, "scatter", &library::scatter);
    bind(module, "histogram", &library::histogram);
    bind(module, "bits", &library::bits);
    bind(module, "uniform", &library::uniform);
    bind(module, "normal", &library::normal);
    bind(module, "fft", &library::fft);
    bind(module, "rfft", &library::rfft);
    bind(module, "irfft", &library::irfft);
    bind(module, "transpose", &library::transpose);
    bind(module, "matmul", &matmul);
}

} // namespace kiln::python
