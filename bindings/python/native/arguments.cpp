#include "arguments.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace kiln::python {
namespace {

using dynamic::AnyArgument;

/// The classes are only compared, so no reference is held to them.
struct KnownClasses {
    PyObject* buffer = nullptr;
    PyObject* range = nullptr;
    /// NumPy's scalars, the commonest first.
    std::vector<std::pair<PyObject*, DataType>> scalars;
    DataType python_float = type_of<double>;
    DataType python_int = type_of<std::int64_t>;
    PyObject* native_name = PyUnicode_InternFromString("_native");
    PyObject* sharers_name = PyUnicode_InternFromString("_sharers");
};

KnownClasses& known() {
    static auto* const never_destroyed = new KnownClasses;
    return *never_destroyed;
}

bool read_numpy_scalar(nb::handle given, std::span<std::byte> bytes, AnyArgument& argument) {
    const auto& scalars = known().scalars;
    const auto found =
        std::ranges::find(scalars, given.type().ptr(), &std::pair<PyObject*, DataType>::first);
    if (found == scalars.end()) {
        return false;
    }
    Py_buffer view;
    if (PyObject_GetBuffer(given.ptr(), &view, PyBUF_SIMPLE) != 0) {
        throw nb::python_error();
    }
    std::memcpy(bytes.data(), view.buf, std::min(bytes.size(), static_cast<std::size_t>(view.len)));
    PyBuffer_Release(&view);
    argument = AnyArgument::value(found->second, bytes.data());
    return true;
}

bool read_native(nb::handle given, AnyArgument& argument) {
    if (nb::isinstance<AnyBuffer>(given)) {
        argument = *nb::inst_ptr<AnyBuffer>(given);
    } else if (nb::isinstance<Local>(given)) {
        const Local& local = *nb::inst_ptr<Local>(given);
        argument = AnyArgument::local(local.element, local.count);
    } else if (nb::isinstance<OwnedValue>(given)) {
        const OwnedValue& value = *nb::inst_ptr<OwnedValue>(given);
        argument = AnyArgument::value(value.type, value.bytes.data());
    } else if (nb::isinstance<Image>(given)) {
        argument = *nb::inst_ptr<Image>(given);
    } else if (nb::isinstance<Sampler>(given)) {
        argument = *nb::inst_ptr<Sampler>(given);
    } else {
        return false;
    }
    return true;
}

long long count_of(nb::handle count, const char* name) {
    const long long number = PyLong_AsLongLong(count.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        refuse(std::string(name) + " takes one to three integers of up to 63 bits, but got " +
               nb::repr(count).c_str());
    }
    return number;
}

} // namespace

void learn_buffer_class(nb::handle type) { known().buffer = type.ptr(); }

void learn_range_class(nb::handle type) { known().range = type.ptr(); }

void learn_scalar_class(nb::handle type, const DataType& holds) {
    known().scalars.emplace_back(type.ptr(), holds);
}

Extent extent_of(nb::handle counts, const char* name) {
    if (counts.is_none()) {
        return {};
    }
    if (!PyTuple_Check(counts.ptr()) && !PyList_Check(counts.ptr())) {
        return count_of(counts, name);
    }
    // A count's __index__ could change a list.
    const nb::tuple fixed(counts);
    const auto at = [&](std::size_t index) { return count_of(fixed[index], name); };
    switch (fixed.size()) {
    case 1:
        return at(0);
    case 2:
        return {at(0), at(1)};
    case 3:
        return {at(0), at(1), at(2)};
    default:
        return count_of(counts, name);
    }
}

Range range_of(nb::handle range) {
    if (range.type().ptr() != known().range) {
        return {.global = extent_of(range, "the range")};
    }
    const auto field = [&](Py_ssize_t index) { return PyTuple_GET_ITEM(range.ptr(), index); };
    std::size_t shared_memory = 0;
    if (!nb::try_cast(nb::handle(field(3)), shared_memory)) {
        refuse("shared_memory takes a number of bytes");
    }
    return {extent_of(field(0), "the range"), extent_of(field(1), "local"),
            extent_of(field(2), "offset"), shared_memory};
}

Arguments::Arguments(std::span<PyObject* const> given) {
    const std::size_t count = given.size();
    std::span<Scalar> scalars = usual_scalars_;
    arguments_ = usual_arguments_;
    if (count > usual_count) {
        many_scalars_.resize(count);
        many_arguments_.resize(count);
        scalars = many_scalars_;
        arguments_ = many_arguments_;
    }
    arguments_ = arguments_.first(count);
    for (std::size_t index = 0; index < count && are_plain_; ++index) {
        are_plain_ = read(given[index], scalars[index], arguments_[index]);
    }
}

std::span<const AnyArgument> Arguments::list() const {
    if (!are_plain_) {
        refuse("an argument is of no type that a kernel takes");
    }
    return arguments_;
}

bool Arguments::read(nb::handle given, Scalar& scalar, AnyArgument& argument) {
    const KnownClasses& classes = known();
    if (given.type().ptr() == classes.buffer) {
        // The Buffer keeps its native part alive.
        argument = nb::cast<const AnyBuffer&>(nb::getattr(given, classes.native_name));
        return nb::len(nb::getattr(given, classes.sharers_name)) == 0;
    }
    if (PyFloat_CheckExact(given.ptr())) {
        scalar = std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(given.ptr()));
        argument = AnyArgument::value(classes.python_float, &scalar);
        return true;
    }
    if (PyLong_Check(given.ptr())) {
        int overflow = 0;
        scalar = static_cast<std::uint64_t>(PyLong_AsLongLongAndOverflow(given.ptr(), &overflow));
        argument = AnyArgument::value(classes.python_int, &scalar);
        return overflow == 0;
    }
    if (given.is_none()) {
        argument = {};
        return true;
    }
    return read_numpy_scalar(given, std::as_writable_bytes(std::span(&scalar, 1)), argument) ||
           read_native(given, argument);
}

} // namespace kiln::python
