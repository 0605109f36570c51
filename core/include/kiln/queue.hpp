#pragma once

#include <kiln/argument.hpp>
#include <kiln/buffer.hpp>
#include <kiln/event.hpp>
#include <kiln/graph.hpp>
#include <kiln/host_buffer.hpp>
#include <kiln/kernel.hpp>
#include <kiln/mapping.hpp>
#include <kiln/range.hpp>
#include <kiln/rectangle.hpp>

#include <array>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace kiln {

class Device;

namespace detail {

class QueueState;

template <class Host>
using ElementOf = typename decltype(std::span(std::declval<const Host&>()))::value_type;

} // namespace detail

/// Runs work on one device, in order. Calls that take host memory are done with it on return.
/// Threads may share one: no thread's work comes between the steps of another's call.
/// A call that doesn't fit throws ArgumentError and queues nothing; a driver failure, DeviceError.
class KILN_EXPORT Queue : public detail::Handle<detail::QueueState> {
public:
    /// Host memory that is read, or written, as elements of a `Buffer<T>`.
    template <class T> using HostInput = std::type_identity_t<std::span<const T>>;
    template <class T> using HostOutput = std::type_identity_t<std::span<T>>;

    /// The device that it runs on.
    Device device() const;

    /// A buffer of `count` elements with unspecified contents, usable on any queue of the device.
    template <Storable T> Buffer<T> allocate(std::size_t count) const {
        return Buffer<T>(allocate_bytes(count, sizeof(T)));
    }

    /// A new buffer that holds a copy of any contiguous range.
    template <class Host> Buffer<detail::ElementOf<Host>> upload(const Host& host) const {
        auto buffer = allocate<detail::ElementOf<Host>>(std::size(host));
        upload(host, buffer);
        return buffer;
    }
    /// Overwrites `to`, which must have the same size. Use a slice to write a part.
    template <class T> void upload(HostInput<T> from, const Buffer<T>& to) const {
        write(std::as_bytes(from), to.raw(), sizeof(T), nullptr);
    }
    /// Overwrites a rectangle of `to` with one of `from`.
    template <class T> void upload(HostInput<T> from, const Buffer<T>& to, Rectangle area) const {
        write(std::as_bytes(from), to.raw(), sizeof(T), &area);
    }

    /// Waits for the queued work, and returns the buffer's contents.
    template <class T> std::vector<T> download(const Buffer<T>& from) const {
        std::vector<T> host(from.size());
        download(from, host);
        return host;
    }
    /// Waits for the queued work, and copies the buffer into `to`, which must have the same size.
    template <class T> void download(const Buffer<T>& from, HostOutput<T> to) const {
        read(from.raw(), std::as_writable_bytes(to), sizeof(T), nullptr);
    }
    /// The same for a rectangle of each side.
    template <class T>
    void download(const Buffer<T>& from, HostOutput<T> to, Rectangle area) const {
        read(from.raw(), std::as_writable_bytes(to), sizeof(T), &area);
    }

    /// Copies between buffers of the same size, which may overlap. One may belong to another
    /// device: that side is ordered on its device's own queue, and the call waits.
    template <class T> void copy(const Buffer<T>& from, const Buffer<T>& to) const {
        copy_bytes(from.raw(), to.raw(), sizeof(T), nullptr);
    }
    /// Copies a rectangle of `from` to one of `to`.
    template <class T> void copy(const Buffer<T>& from, const Buffer<T>& to, Rectangle area) const {
        copy_bytes(from.raw(), to.raw(), sizeof(T), &area);
    }

    /// Sets every element to `value`.
    template <class T> void fill(const Buffer<T>& to, const std::type_identity_t<T>& value) const {
        fill_bytes(to.raw(), std::as_bytes(std::span(&value, 1)));
    }

    /// `count` elements of pinned host memory, with unspecified contents.
    template <Storable T> HostBuffer<T> allocate_host(std::size_t count) const {
        return HostBuffer<T>(allocate_host_bytes(count, sizeof(T)));
    }
    /// Queues a copy from pinned memory to a buffer of the same size, and doesn't wait. Don't
    /// change `from` until the copy is done.
    template <class T> void upload_async(const HostBuffer<T>& from, const Buffer<T>& to) const {
        start_copy(from.raw(), to.raw(), sizeof(T), /*to_device=*/true);
    }
    /// Queues a copy from a buffer to pinned memory of the same size, and doesn't wait. Don't touch
    /// `to` until the copy is done.
    template <class T> void download_async(const Buffer<T>& from, const HostBuffer<T>& to) const {
        start_copy(to.raw(), from.raw(), sizeof(T), /*to_device=*/false);
    }

    /// Waits for the queued work, and maps a buffer into host memory. It makes no copy where the
    /// device `shares_host_memory`.
    template <class T>
    Mapping<T> map(const Buffer<T>& buffer, MapAccess access = MapAccess::read_write) const {
        return Mapping<T>(map_bytes(buffer.raw(), access));
    }

    /// An image of one to three dimensions with unspecified contents, usable on any queue of the
    /// device.
    Image create_image(const Extent& extent, ImageFormat format = {}) const;
    /// The same for an array of images, of one or two dimensions each.
    Image create_image_array(const Extent& extent, std::size_t layers,
                             ImageFormat format = {}) const;
    /// An image for an `image1d_buffer_t`, whose pixels are the buffer's own memory. The buffer's
    /// elements are channels, whole pixels, or bytes.
    template <class T> Image create_image(const Buffer<T>& buffer, ImageFormat format = {}) const {
        return image_of_buffer(buffer.raw(), pixel_part<T>, format);
    }

    /// Overwrites a whole image from a contiguous range. Here and in the calls below, the elements
    /// on the other side are the image's channels, its whole pixels, or bytes.
    template <class Host> void upload(const Host& from, const Image& to) const {
        write_image(std::as_bytes(std::span(from)), pixel_part<detail::ElementOf<Host>>, to);
    }
    /// Waits for the queued work, and returns a whole image.
    template <Storable T> std::vector<T> download(const Image& from) const {
        std::vector<T> host(from.size_bytes() / sizeof(T));
        download(from, host);
        return host;
    }
    /// The same into a contiguous range of the image's size.
    template <class Host> void download(const Image& from, Host&& to) const {
        read_image(from, std::as_writable_bytes(std::span(to)),
                   pixel_part<detail::ElementOf<Host>>);
    }
    /// Each copies a whole image on the device: from a buffer, to a buffer, or to an image of the
    /// same size and format.
    template <class T> void copy(const Buffer<T>& from, const Image& to) const {
        copy_pixels(from.raw(), pixel_part<T>, to, /*into_image=*/true);
    }
    template <class T> void copy(const Image& from, const Buffer<T>& to) const {
        copy_pixels(to.raw(), pixel_part<T>, from, /*into_image=*/false);
    }
    void copy(const Image& from, const Image& to) const;

    /// Checks the arguments against the kernel's signature, and queues the kernel.
    template <class... Arguments>
        requires(!detail::ArgumentList<Arguments...>)
    void launch(const Kernel& kernel, const Range& range, const Arguments&... arguments) const {
        const std::array<detail::ArgumentView, sizeof...(Arguments)> views{
            detail::view_of(arguments)...};
        launch_views(kernel, range, views);
    }
    /// The same with a list of arguments that is made at run time.
    void launch(const Kernel& kernel, const Range& range,
                std::span<const Argument> arguments) const;

    /// Queues all steps of a graph.
    void replay(const Graph& graph) const;

    /// An event that is reached when the work queued so far has finished.
    Event record() const;
    /// Makes later work wait for `event`. For another device's event, the call itself waits.
    void wait(const Event& event) const;
    /// Blocks until all queued work has finished.
    void finish() const;

private:
    using Raw = detail::RawBuffer;
    /// The element type that is checked against an image's format. Bytes fit any format.
    template <class T>
    static constexpr Type pixel_part =
        std::is_same_v<T, std::byte> ? Type{TypeKind::none} : type_of<T>;

    Raw allocate_bytes(std::size_t count, std::size_t element_size) const;
    void write(std::span<const std::byte> from, const Raw& to, std::size_t element_size,
               const Rectangle* area) const;
    void read(const Raw& from, std::span<std::byte> to, std::size_t element_size,
              const Rectangle* area) const;
    void copy_bytes(const Raw& from, const Raw& to, std::size_t element_size,
                    const Rectangle* area) const;
    void fill_bytes(const Raw& to, std::span<const std::byte> pattern) const;
    detail::RawHostBuffer allocate_host_bytes(std::size_t count, std::size_t element_size) const;
    void start_copy(const detail::RawHostBuffer& host, const Raw& raw, std::size_t element_size,
                    bool to_device) const;
    detail::RawMapping map_bytes(const Raw& raw, MapAccess access) const;
    Image image_of_buffer(const Raw& raw, Type element, ImageFormat format) const;
    void write_image(std::span<const std::byte> from, Type element, const Image& to) const;
    void read_image(const Image& from, std::span<std::byte> to, Type element) const;
    void copy_pixels(const Raw& raw, Type element, const Image& handle, bool into_image) const;
    void launch_views(const Kernel& kernel, const Range& range,
                      std::span<const detail::ArgumentView> arguments) const;
};

} // namespace kiln
