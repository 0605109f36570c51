// A graph is a list of steps that were checked when they were added. If the backend has graphs of
// its own, each step is added there too, and a replay is one call. Else, and in a checked run, the
// steps are queued one by one.
#include "handles/access.hpp"
#include "launch/prepared_launch.hpp"
#include "memory/box_plan.hpp"
#include "memory/fill.hpp"
#include "memory/route.hpp"

#include <kiln/device.hpp>
#include <kiln/plugin/graphs.hpp>

#include <set>
#include <variant>

namespace kiln {
namespace detail {

/// The steps of a graph. The backend has them too if it has graphs of its own.
class GraphState {
public:
    explicit GraphState(const Device& device) : handle_(device), device_(state_of(device)) {
        if (auto* const graphs = device_.extension<plugin::Graphs>();
            graphs != nullptr && device_.checker() == nullptr) {
            std::unique_ptr<plugin::Graph> graph;
            device_.check(graphs->create_graph(graph), "creating a graph");
            native_ = adopt(std::move(graph));
        }
    }

    const Device& device() const noexcept { return handle_; }

    std::unique_lock<std::mutex> lock() {
        refuse_after_fork();
        return std::unique_lock(mutex_);
    }

    std::size_t add_launch(const Kernel& kernel, const Range& range,
                           std::span<const Argument> arguments) {
        PreparedLaunch prepared(device_, kernel, range,
                                std::vector(arguments.begin(), arguments.end()));
        const std::size_t native_number = native_launches_;
        if (native_ && prepared.launch() != nullptr) {
            device_.check(native_->launch(prepared.kernel(), *prepared.launch()),
                          "adding a launch to a graph");
            ++native_launches_;
            native_kernels_.insert(&state_of(kernel));
        }
        count_uses(prepared.allocations(), 1);
        launches_.push_back({steps_.size(), native_number});
        steps_.emplace_back(std::move(prepared));
        return launches_.size() - 1;
    }

    void set_argument(std::size_t launch, std::size_t index, const Argument& argument) {
        if (launch >= launches_.size()) {
            raise(ErrorCode::invalid_argument,
                  "the graph has no launch {}: it has {}, counted from 0", launch,
                  launches_.size());
        }
        auto& step = std::get<PreparedLaunch>(steps_[launches_[launch].step]);
        PreparedLaunch changed = step.with_argument(index, argument);
        if (native_ && changed.launch() != nullptr) {
            device_.check(native_->change_launch(launches_[launch].native_number, changed.kernel(),
                                                 *changed.launch()),
                          "changing a launch of a graph");
        }
        count_uses(changed.allocations(), 1);
        count_uses(step.allocations(), -1);
        step = std::move(changed);
    }

    void add_copy(const RawBuffer& from, const RawBuffer& to) {
        const BufferState& source = own(from);
        const BufferState& target = own(to);
        if (source.overlaps(target)) {
            const RawBuffer between = handle_.queue().allocate<std::byte>(source.size).raw();
            add_copy(from, between);
            add_copy(between, to);
            return;
        }
        const Copy step{from,
                        to,
                        {.row_size = source.size,
                         .from_offset = source.offset,
                         .from_pitch = source.size,
                         .to_offset = target.offset,
                         .to_pitch = source.size}};
        if (native_) {
            device_.check(native_->copy(source.allocation->memory(), target.allocation->memory(),
                                        step.transfer),
                          "adding a copy to a graph");
        }
        count_uses({source.allocation.get(), target.allocation.get()}, 1);
        steps_.emplace_back(step);
    }

    void add_fill(const RawBuffer& to, std::span<const std::byte> pattern) {
        const BufferState& target = own(to);
        const std::span<const std::byte> unit = backend_pattern(target, pattern);
        if (unit.empty()) {
            const RawBuffer seed = seed_for(pattern, target.size);
            add_copy(seed, to.slice(0, seed.size(), 1));
            for (std::size_t filled = seed.size(); filled < target.size; filled *= 2) {
                const std::size_t size = std::min(filled, target.size - filled);
                add_copy(to.slice(0, size, 1), to.slice(filled, size, 1));
            }
            return;
        }
        if (native_) {
            device_.check(
                native_->fill(target.allocation->memory(), target.offset, target.size, unit),
                "adding a fill to a graph");
        }
        count_uses({target.allocation.get()}, 1);
        steps_.emplace_back(Fill{to, {unit.begin(), unit.end()}});
    }

    void replay(const Queue& handle) const {
        const QueueState& queue = state_of(handle);
        require_own(queue, device_, "replay", "a graph");
        const auto turn = queue.take_turn();
        for (const auto& [allocation, count] : uses_) {
            allocation->use_on(queue);
        }
        if (native_) {
            queue.submit("graph", 0, [&](plugin::Queue& own) { return native_->replay(own); });
            for (const KernelState* const kernel : native_kernels_) {
                queue.note_queued(*kernel);
            }
            return;
        }
        for (const Step& step : steps_) {
            std::visit([&](const auto& work) { work.submit(handle, queue); }, step);
        }
    }

private:
    /// With the turn held, the upload waits for no callback, which might want the graph.
    RawBuffer seed_for(std::span<const std::byte> pattern, std::size_t buffer_size) const {
        const std::vector<std::byte> bytes = fill_seed(pattern, buffer_size);
        RawBuffer seed = handle_.queue().allocate<std::byte>(bytes.size()).raw();
        const auto turn = device_.queue().take_turn_to_wait();
        handle_.queue().upload(bytes, Buffer<std::byte>(seed));
        return seed;
    }

    struct Copy {
        RawBuffer from;
        RawBuffer to;
        plugin::Transfer transfer;

        void submit(const Queue& /*handle*/, const QueueState& queue) const {
            submit_copy(queue, *state_of(from).allocation, *state_of(to).allocation, transfer);
        }
    };

    struct Fill {
        RawBuffer to;
        std::vector<std::byte> pattern;

        void submit(const Queue& /*handle*/, const QueueState& queue) const {
            submit_fill(queue, state_of(to), pattern);
        }
    };

    using Step = std::variant<PreparedLaunch, Copy, Fill>;

    struct LaunchPlace {
        std::size_t step;
        std::size_t native_number;
    };

    const BufferState& own(const RawBuffer& raw) const {
        const BufferState& buffer = state_of(raw);
        if (buffer.device != &device_) {
            raise(ErrorCode::invalid_argument, "a graph of {} can't take a buffer of {}",
                  device_.info().selector, describe_other_device(*buffer.device, device_));
        }
        return buffer;
    }

    void count_uses(const std::vector<const Allocation*>& allocations, int change) {
        for (const Allocation* const allocation : allocations) {
            uses_[allocation] += change;
            if (uses_[allocation] == 0) {
                uses_.erase(allocation);
            }
        }
    }

    Device handle_;
    DeviceState& device_;
    std::mutex mutex_;
    std::vector<Step> steps_;
    std::vector<LaunchPlace> launches_;
    std::map<const Allocation*, int> uses_;
    PluginPtr<plugin::Graph> native_;
    std::size_t native_launches_ = 0;
    std::set<const KernelState*> native_kernels_;
};

} // namespace detail

using detail::state_of;

Graph Device::create_graph() const {
    return detail::Access::make<Graph>(std::make_shared<detail::GraphState>(*this));
}

Device Graph::device() const { return state_of(*this).device(); }

std::size_t Graph::launch(const Kernel& kernel, const Range& range,
                          std::span<const Argument> arguments) const {
    const auto lock = state_of(*this).lock();
    return state_of(*this).add_launch(kernel, range, arguments);
}

void Graph::set_argument(std::size_t launch, std::size_t index, const Argument& argument) const {
    const auto lock = state_of(*this).lock();
    state_of(*this).set_argument(launch, index, argument);
}

void Graph::copy_bytes(const detail::RawBuffer& from, const detail::RawBuffer& to,
                       std::size_t element_size) const {
    const auto lock = state_of(*this).lock();
    detail::require_same_size("copy", from.size(), to.size(), element_size);
    if (from.size() != 0) {
        state_of(*this).add_copy(from, to);
    }
}

void Graph::fill_bytes(const detail::RawBuffer& to, std::span<const std::byte> pattern) const {
    const auto lock = state_of(*this).lock();
    if (to) {
        state_of(*this).add_fill(to, pattern);
    }
}

void Queue::replay(const Graph& graph) const {
    const auto lock = state_of(graph).lock();
    state_of(graph).replay(*this);
}

} // namespace kiln
