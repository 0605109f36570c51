#include "base/processes/process_exit.hpp"

#include "base/processes/exit_hooks.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace base {
namespace {

struct ExitState {
    std::mutex actions_mutex;
    std::list<std::function<void()>> actions;
    std::mutex holds_mutex;
    std::condition_variable hold_ended;
    std::size_t holds = 0;
    std::mutex abandoned_mutex;
    std::vector<const void*> abandoned;
    std::atomic<bool> drivers_gone = false;
};

ExitState& exit_state() {
    static auto* const never_destroyed = new ExitState;
    return *never_destroyed;
}

bool& is_exempt_from_holds() {
    thread_local bool is_exempt = false;
    return is_exempt;
}

void run_actions() {
    ExitState& state = exit_state();
    if (is_forked_child || other_threads_are_gone()) {
        return;
    }
    if (std::unique_lock holds(state.holds_mutex); !is_exempt_from_holds()) {
        state.hold_ended.wait(holds, [&] { return state.holds == 0; });
    }
    const std::lock_guard lock(state.actions_mutex);
    const auto run = [&] {
        for (const auto& action : state.actions) {
            action();
        }
    };
    try {
        // A driver may need thread_local objects, and this thread's are gone by now.
        if (!state.actions.empty()) {
            std::thread(run).join();
        }
    } catch (const std::system_error&) {
        run();
    }
}

/// exit() runs its thread's thread_local destructors before any atexit handler or static
/// destructor. That matters for a driver built on LLVM, which keeps creating statics as it works.
struct LoadingThreadWatch {
    LoadingThreadWatch() = default;
    LoadingThreadWatch(const LoadingThreadWatch&) = delete;
    LoadingThreadWatch& operator=(const LoadingThreadWatch&) = delete;
    ~LoadingThreadWatch() { run_actions(); }
};

[[maybe_unused]] const bool watches_loading_thread = []() noexcept {
    thread_local const LoadingThreadWatch watch;
    return true;
}();

} // namespace

ExitAction::ExitAction(std::function<void()> action) {
    ExitState& state = exit_state();
    const std::lock_guard lock(state.actions_mutex);
    position_ = state.actions.insert(state.actions.end(), std::move(action));
}

ExitAction::~ExitAction() {
    ExitState& state = exit_state();
    const std::lock_guard lock(state.actions_mutex);
    state.actions.erase(position_);
}

ExitHold::ExitHold() {
    ExitState& state = exit_state();
    const std::lock_guard lock(state.holds_mutex);
    ++state.holds;
}

ExitHold::~ExitHold() {
    ExitState& state = exit_state();
    const std::lock_guard lock(state.holds_mutex);
    --state.holds;
    state.hold_ended.notify_all();
}

void ExitHold::exempt_this_thread() noexcept { is_exempt_from_holds() = true; }

void note_driver_started() {
    static std::once_flag watching;
    std::call_once(watching, [] { call_in_forked_child([] { is_forked_child = true; }); });
    // Handlers run in reverse order, so this one precedes the driver's own.
    call_at_exit([] {
        if (!drivers_are_gone()) {
            run_actions();
            exit_state().drivers_gone = true;
        }
    });
}

bool drivers_are_gone() noexcept {
    return is_forked_child || exit_state().drivers_gone || other_threads_are_gone();
}

void abandon(const void* object) noexcept {
    ExitState& state = exit_state();
    const std::lock_guard lock(state.abandoned_mutex);
    state.abandoned.push_back(object);
}

} // namespace base
