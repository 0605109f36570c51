// Memory and streams of other libraries; ../kiln/_exchange.py has the protocols.
#include "module.hpp"

#include <kiln/native.hpp>

#include <nanobind/ndarray.h>

#include <bit>

namespace kiln::python {
namespace {

/// Takes over a DLPack capsule. Returns an object that keeps the memory, and then its address,
/// shape, strides, and the code, bits and lanes of its type.
nb::tuple open_capsule(nb::handle capsule) {
    auto array = std::make_unique<nb::ndarray<nb::ro>>();
    if (!nb::try_cast(capsule, *array, /*convert=*/false)) {
        refuse("its __dlpack__ gave no capsule that Kiln can read");
    }
    nb::list shape;
    nb::list strides;
    for (std::size_t axis = 0; axis < array->ndim(); ++axis) {
        shape.append(array->shape(axis));
        strides.append(array->stride(axis));
    }
    const auto address = std::bit_cast<native::Handle>(array->data());
    const nb::dlpack::dtype type = array->dtype();
    const nb::capsule owner(array.release(), [](void* held) noexcept {
        delete static_cast<nb::ndarray<nb::ro>*>(held);
    });
    return nb::make_tuple(owner, address, nb::tuple(shape), nb::tuple(strides), type.code,
                          type.bits, type.lanes);
}

/// An object with a `__dlpack__` for memory that `owner` keeps.
nb::object describe(native::Handle address, const std::vector<std::size_t>& shape, int code,
                    int bits, std::pair<int, int> device, nb::handle owner) {
    const nb::dlpack::dtype type{static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(bits),
                                 1};
    return nb::ndarray<nb::array_api>(std::bit_cast<void*>(address), shape.size(), shape.data(),
                                      owner, nullptr, type, device.first, device.second)
        .cast(nb::rv_policy::reference);
}

/// Any thread may drop the result. It leaves the object alone once Python has shut down.
std::shared_ptr<const void> hold(nb::handle object) {
    return {object.inc_ref().ptr(), [](PyObject* held) {
                if (!nb::is_alive()) {
                    return;
                }
                if (const nb::gil_scoped_acquire gil; gil) {
                    Py_DECREF(held);
                }
            }};
}

AnyBuffer wrap(const Device& device, native::Handle address, const DataType& element,
               std::size_t count, nb::handle owner) {
    const std::shared_ptr<const void> held = hold(owner);
    return without_gil([&]() -> AnyBuffer {
        return {element, native::wrap_memory(device.backend(), device, address, count,
                                             element.size(), held)};
    });
}

AnyBuffer borrow(const Device& device, native::Handle address, const DataType& element,
                 std::size_t count) {
    return {element,
            native::borrow_memory(device.backend(), device, address, count * element.size())};
}

} // namespace

void bind_exchange(nb::module_& module) {
    module.def("open_capsule", &open_capsule);
    module.def("describe", &describe);
    module.def("wrap", &wrap);
    module.def("borrow", &borrow, Waits());
    module.def(
        "address",
        [](std::string_view backend, const AnyBuffer& buffer) {
            return native::memory(backend, buffer.bytes());
        },
        Waits());
    module.def("ordinal", &native::device);
    module.def("stream", &native::queue);
    module.def("wait_for_stream", &native::wait_for_stream, Waits());
    module.def("make_stream_wait", &native::make_stream_wait, Waits());
}

} // namespace kiln::python
