// A launch from start to end: check and bind the arguments, find the shape, and queue the kernel.
// This is the library's hottest path, and it allocates nothing.
#include "launch/argument_binder.hpp"
#include "launch/checked/checked_launch.hpp"
#include "launch/shape_cache.hpp"
#include "launch/staged_slices.hpp"

#include <kiln/queue.hpp>

namespace kiln {
namespace detail {
namespace {

/// Uninitialised room for one item per argument, on the stack for all but huge signatures.
template <class Item> class PerArgument {
public:
    explicit PerArgument(std::size_t count) : count_(count) {
        if (count > inline_.size()) [[unlikely]] {
            heap_.resize(count);
        }
    }

    std::span<Item> items() { return {heap_.empty() ? inline_.data() : heap_.data(), count_}; }

private:
    std::array<Item, 128> inline_;
    std::vector<Item> heap_;
    std::size_t count_;
};

} // namespace
} // namespace detail

void Queue::launch_views(const Kernel& kernel, const Range& range,
                         std::span<const detail::ArgumentView> arguments) const {
    const detail::QueueState& queue = detail::state_of(*this);
    const detail::KernelState& code = detail::state_of(kernel);
    detail::check_call(code, queue.device(), arguments.size());

    detail::PerArgument<plugin::Argument> storage(arguments.size());
    detail::PerArgument<detail::ScalarSlot> converted(arguments.size());
    const std::span<plugin::Argument> bound = storage.items();
    const std::span<detail::ScalarSlot> slots = converted.items();
    const auto turn = queue.take_turn();
    detail::ArgumentBinder binder(code, &queue);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        binder.bind(index, arguments[index], slots[index], bound[index]);
    }

    constinit thread_local detail::ShapeCache shapes;
    plugin::Launch* const launch = shapes.find(code, range, binder.local_bytes());
    if (launch == nullptr) {
        return;
    }
    launch->argument_count = bound.size();
    launch->arguments = bound.data();
    if (binder.needs_detour()) [[unlikely]] {
        const detail::StagedSlices staged(queue, code.signature, arguments, bound);
        code.is_in_checked_run ? detail::launch_checked(queue, code, *launch, arguments)
                               : queue.launch(code, *launch);
        staged.copy_back();
    } else {
        queue.launch(code, *launch);
    }
}

void Queue::launch(const Kernel& kernel, const Range& range,
                   std::span<const Argument> arguments) const {
    detail::PerArgument<detail::ArgumentView> storage(arguments.size());
    const std::span<detail::ArgumentView> views = storage.items();
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        views[index] = arguments[index].view();
    }
    launch_views(kernel, range, views);
}

} // namespace kiln
