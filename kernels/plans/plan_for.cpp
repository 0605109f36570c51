#include "plans/plan_for.hpp"

#include <kiln/error.hpp>

#include <bit>
#include <utility>

namespace kiln::algorithms::detail {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own
constinit thread_local const PlanWatcher::Watch* watcher = nullptr;

} // namespace

PlanWatcher::PlanWatcher(Watch watch)
    : watch_(std::move(watch)), outer_(std::exchange(watcher, &watch_)) {}

PlanWatcher::~PlanWatcher() { watcher = outer_; }

std::pair<std::shared_ptr<const void>, Builder> make_plan(Hardware hardware, const Device& device,
                                                          const PlanMaker& make) {
    while (true) {
        Builder builder(hardware, device);
        try {
            std::shared_ptr<const void> plan = make(builder);
            return {std::move(plan), std::move(builder)};
        } catch (const GroupTooLarge& failure) {
            hardware.max_group = std::bit_floor(failure.limit);
        } catch (const SourceError& error) {
            // With no compiler, a device can still run what was bundled with no checks, or for an
            // earlier GPU.
            if (error.code() != ErrorCode::bundle_unfit ||
                !(hardware.is_checked || hardware.has_tensor_cores())) {
                throw;
            }
            if (!std::exchange(hardware.is_checked, false) &&
                !std::exchange(hardware.is_hopper, false)) {
                hardware.local_memory = Hardware::step_within(hardware.local_memory - 1);
            }
        }
    }
}

std::shared_ptr<const void> find_plan(const Device& device, const std::string& key,
                                      const PlanMaker& make, Remembered remembered) {
    if (watcher != nullptr) {
        (*watcher)(device, key, make);
    }
    if (remembered == Remembered::reuse) {
        if (std::shared_ptr<const void> plan = kiln::detail::find_kept(device, key)) {
            return plan;
        }
    }
    const auto [plan, builder] = make_plan(Hardware::of(device), device, make);
    kiln::detail::keep(device, key, plan, builder.table_bytes());
    return plan;
}

} // namespace kiln::algorithms::detail
