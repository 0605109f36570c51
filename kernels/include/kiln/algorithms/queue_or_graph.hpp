#pragma once

#include <kiln/device.hpp>

#include <concepts>

namespace kiln::algorithms {

/// Where an algorithm's work goes: pass a Queue to run it, or a Graph to add its steps there. A
/// graph keeps the temporary buffers of those steps for as long as it lives.
class QueueOrGraph {
public:
    template <std::convertible_to<Queue> Given>
    QueueOrGraph(const Given& queue) : queue_(queue), device_(queue_.device()) {}
    QueueOrGraph(Graph graph) : graph_(std::move(graph)), device_(graph_.device()) {}

    const Device& device() const noexcept { return device_; }
    /// Empty for a graph.
    const Queue& queue() const noexcept { return queue_; }

    /// Each does what the function of that name does on the queue or the graph.
    template <Storable T> Buffer<T> allocate(std::size_t count) const {
        return queue_ ? queue_.allocate<T>(count) : device_.queue().allocate<T>(count);
    }
    template <class... Arguments>
    void launch(const Kernel& kernel, const Range& range, const Arguments&... arguments) const {
        queue_ ? queue_.launch(kernel, range, arguments...)
               : static_cast<void>(graph_.launch(kernel, range, arguments...));
    }
    template <class T> void copy(const Buffer<T>& from, const Buffer<T>& to) const {
        queue_ ? queue_.copy(from, to) : graph_.copy(from, to);
    }
    template <class T> void fill(const Buffer<T>& to, const std::type_identity_t<T>& value) const {
        queue_ ? queue_.fill(to, value) : graph_.fill(to, value);
    }

private:
    Queue queue_;
    Graph graph_;
    Device device_;
};

} // namespace kiln::algorithms
