// Buffers, images, events, graphs and queues.
#include "arguments.hpp"

namespace kiln::python {
namespace {

/// The memory of a contiguous array, for as long as this lives.
class HostView {
public:
    HostView(nb::handle array, int flags) {
        if (PyObject_GetBuffer(array.ptr(), &view_, flags) != 0) {
            throw nb::python_error();
        }
    }
    HostView(const HostView&) = delete;
    HostView& operator=(const HostView&) = delete;
    ~HostView() { PyBuffer_Release(&view_); }

    dynamic::Side side(const DataType& element) const {
        return {element, view_.buf, static_cast<std::size_t>(view_.len) / element.size()};
    }

private:
    Py_buffer view_{};
};

dynamic::Side device_side(nb::handle given) {
    return nb::isinstance<Image>(given) ? dynamic::Side(nb::cast<const Image&>(given))
                                        : dynamic::Side(nb::cast<const AnyBuffer&>(given));
}

void upload(const Queue& queue, nb::handle array, const DataType& element, nb::handle to) {
    const HostView host(array, PyBUF_SIMPLE);
    const dynamic::Side target = device_side(to);
    without_gil([&] { dynamic::copy(queue, host.side(element), target); });
}

void download(const Queue& queue, nb::handle from, nb::handle array, const DataType& element) {
    const HostView host(array, PyBUF_WRITABLE);
    const dynamic::Side source = device_side(from);
    without_gil([&] { dynamic::copy(queue, source, host.side(element)); });
}

void copy(const Queue& queue, nb::handle from, nb::handle to) {
    const dynamic::Side source = device_side(from);
    const dynamic::Side target = device_side(to);
    without_gil([&] { dynamic::copy(queue, source, target); });
}

template <class Recorder, class Target>
void fill(const Recorder& recorder, const Target& to, const OwnedValue& value) {
    dynamic::fill(recorder, to, value.borrow());
}

Image create_image(const Queue& queue, nb::handle size, std::optional<std::size_t> layers,
                   int channels, int type) {
    const Extent extent = extent_of(size, "an image's size");
    const ImageFormat format{static_cast<Channels>(channels), static_cast<ChannelType>(type)};
    return without_gil([&] {
        return layers ? queue.create_image_array(extent, *layers, format)
                      : queue.create_image(extent, format);
    });
}

void launch_prepared(const Queue& queue, const AnyKernel& kernel, nb::handle range,
                     const nb::tuple& given) {
    const Arguments arguments(given);
    const Range items = range_of(range);
    without_gil([&] { kernel.launch(queue, items, arguments.list()); });
}

std::size_t add_launch(const Graph& graph, const AnyKernel& kernel, nb::handle range,
                       const nb::tuple& given) {
    const Arguments arguments(given);
    const Range items = range_of(range);
    return without_gil(
        [&] { return graph.launch(kernel.kernel(), items, kernel.arguments(arguments.list())); });
}

void set_argument(const Graph& graph, std::size_t step, const AnyKernel& kernel,
                  std::size_t position, const nb::tuple& given) {
    const Arguments arguments(given);
    without_gil([&] {
        graph.set_argument(step, position, kernel.argument(position, arguments.list().front()));
    });
}

} // namespace

void bind_queues(nb::module_& module) {
    nb::class_<AnyBuffer>(module, "Buffer")
        .def("size", &AnyBuffer::size)
        .def("slice", &AnyBuffer::slice)
        .def("view", &AnyBuffer::as);
    const nb::class_<Image> image(module, "Image");
    nb::class_<Event>(module, "Event")
        .def("done", &Event::done, Waits())
        .def("wait", &Event::wait, Waits())
        .def(
            "seconds_until",
            [](const Event& start, const Event& end) { return elapsed(start, end).count(); },
            Waits());
    nb::class_<Graph>(module, "Graph")
        .def("launch", &add_launch, nb::arg(), nb::arg().none(), nb::arg())
        .def("set_argument", &set_argument)
        .def("copy",
             nb::overload_cast<const Graph&, const AnyBuffer&, const AnyBuffer&>(&dynamic::copy),
             Waits())
        .def("fill", &fill<Graph, AnyBuffer>, Waits());
    nb::class_<Queue>(module, "Queue")
        .def("launch", &launch_prepared, nb::arg(), nb::arg().none(), nb::arg())
        .def("allocate", &dynamic::allocate, Waits())
        .def("create_image", &create_image, nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
        .def("upload", &upload)
        .def("download", &download)
        .def("copy", &copy)
        .def("fill", &fill<Queue, AnyBuffer>, Waits())
        .def("fill", &fill<Queue, Image>, Waits())
        .def("replay", &Queue::replay, Waits())
        .def("record", &Queue::record, Waits())
        .def("wait", &Queue::wait, Waits())
        .def("finish", &Queue::finish, Waits());
}

} // namespace kiln::python
