// A Python method's frame, with the tuple and the dict for its arguments, would cost more than all
// else that a launch does here. So `Queue.launch` is this function, on Python's quickest calling
// convention. It queues a launch whose arguments are plain and complete, and hands any other,
// untouched, to the method as ../kiln/queue.py has it, which also has the words for each mistake.
#include "arguments.hpp"

#include <algorithm>

namespace kiln::python {
namespace {

struct Names {
    PyObject* native = PyUnicode_InternFromString("_native");
    PyObject* shortcut = PyUnicode_InternFromString("_shortcut");
    PyObject* positions = PyUnicode_InternFromString("_positions");
    PyObject* local = PyUnicode_InternFromString("local");
    PyObject* in_full = PyUnicode_InternFromString("_launch_in_full");
};

const Names& names() {
    static const Names interned;
    return interned;
}

/// Puts the keywords' values in the places from `given` on, or in the range. False unless that
/// fills each place.
bool place_keywords(nb::handle kernel, nb::handle keywords, PyObject* const* values,
                    std::span<PyObject*> places, std::size_t given, Range& range) {
    const nb::object positions = nb::getattr(kernel, names().positions);
    std::size_t placed = given;
    for (Py_ssize_t index = 0; index < PyTuple_GET_SIZE(keywords.ptr()); ++index) {
        PyObject* const keyword = PyTuple_GET_ITEM(keywords.ptr(), index);
        PyObject* const found = PyDict_GetItem(positions.ptr(), keyword);
        if (const std::size_t position = found != nullptr ? PyLong_AsSize_t(found) : 0;
            found != nullptr && position >= given) {
            places[position] = values[index];
            ++placed;
        } else if (keyword == names().local) {
            range.local = extent_of(values[index], "local");
        } else {
            return false;
        }
    }
    return placed == places.size();
}

/// `given` has the kernel, the range and the arguments by position. Those by name follow it.
bool try_launch(nb::handle queue, std::span<PyObject* const> given, nb::handle keywords) {
    const nb::object native = given.size() < 2
                                  ? nb::object(nb::none())
                                  : nb::getattr(given[0], names().shortcut, nb::none());
    if (!nb::isinstance<AnyKernel>(native)) {
        return false;
    }
    const AnyKernel& kernel = *nb::inst_ptr<AnyKernel>(native);
    Range range = range_of(given[1]);
    std::span<PyObject* const> in_order = given.subspan(2);
    std::array<PyObject*, 64> places;
    if (keywords.is_valid()) {
        const std::size_t count = kernel.kernel().signature().parameters.size();
        if (count > places.size() || in_order.size() > count) {
            return false;
        }
        std::ranges::copy(in_order, places.begin());
        if (!place_keywords(given[0], keywords, given.data() + given.size(),
                            std::span(places).first(count), in_order.size(), range)) {
            return false;
        }
        in_order = std::span(places).first(count);
    }
    const Arguments arguments(in_order);
    if (arguments.are_plain()) {
        const Queue& own = nb::cast<const Queue&>(nb::getattr(queue, names().native));
        without_gil([&] { kernel.launch(own, range, arguments.list()); });
    }
    return arguments.are_plain();
}

PyObject* launch(PyObject* queue, PyObject* const* given, Py_ssize_t count, PyObject* keywords) {
    try {
        if (try_launch(queue, {given, static_cast<std::size_t>(count)}, keywords)) {
            Py_RETURN_NONE;
        }
        const nb::object in_full = nb::getattr(queue, names().in_full);
        return PyObject_Vectorcall(in_full.ptr(), given, static_cast<std::size_t>(count), keywords);
    } catch (nb::python_error& error) {
        error.restore();
    } catch (const Error&) {
        raise_in_python(std::current_exception());
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return nullptr;
}

nb::object make_shortcut(const nb::type_object& queue_class, const std::string& docstring) {
    // The method points to both for as long as it lives.
    static const std::string& text = *new std::string(
        "launch($self, kernel, range, /, *arguments, **named)\n--\n\n" + docstring);
    static PyMethodDef method{"launch",
                              reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(&launch)),
                              METH_FASTCALL | METH_KEYWORDS, text.c_str()};
    return nb::steal(
        PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(queue_class.ptr()), &method));
}

} // namespace

void bind_shortcut(nb::module_& module) { module.def("launch_shortcut", &make_shortcut); }

} // namespace kiln::python
