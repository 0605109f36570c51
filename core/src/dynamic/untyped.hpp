#pragma once

#include <kiln/dynamic/transfer.hpp>

namespace kiln::detail {

/// Calls the private functions to which the API's templates hand their work.
struct Untyped {
    static RawBuffer allocate(const Queue& queue, std::size_t count, std::size_t element_size) {
        return queue.allocate_bytes(count, element_size);
    }
    static RawBuffer variable(const Program& program, std::string_view name, Type element) {
        return program.variable_memory(name, element);
    }
    static Image image_of(const Queue& queue, const RawBuffer& raw, Type element,
                          ImageFormat format) {
        return queue.image_of_buffer(raw, element, format);
    }
    template <class QueueOrGraph>
    static void fill(const QueueOrGraph& queue, const RawBuffer& to,
                     std::span<const std::byte> pattern) {
        queue.fill_bytes(to, pattern);
    }
    static void fill(const Queue& queue, const TransferSide& to, const TransferSide& value,
                     const Box* box) {
        queue.fill_side(to, value, box);
    }
    static void copy(const Graph& graph, const RawBuffer& from, const RawBuffer& to,
                     std::size_t element_size) {
        graph.copy_bytes(from, to, element_size);
    }
    static void copy(const Queue& queue, const dynamic::Side& from, const dynamic::Side& to,
                     const Box* box);
    static void launch(const Queue& queue, const Kernel& kernel, const Range& range,
                       std::span<const ArgumentView> arguments) {
        queue.launch_views(kernel, range, arguments);
    }
};

} // namespace kiln::detail
