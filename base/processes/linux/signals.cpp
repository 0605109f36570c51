#include "base/processes/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace base {
namespace {

constexpr std::array outside_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                     SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

std::atomic<bool> interrupted = false; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace

struct SavedSignals::Handlers {
    // Else one thread could take for the application's what another's driver has just installed.
    static inline std::mutex one_at_a_time;
    std::lock_guard<std::mutex> lock{one_at_a_time};
    std::array<struct sigaction, outside_signals.size()> actions{};
};

SavedSignals::SavedSignals() : handlers_(std::make_unique<Handlers>()) {
    for (std::size_t index = 0; index < outside_signals.size(); ++index) {
        ::sigaction(outside_signals[index], nullptr, &handlers_->actions[index]);
    }
}

SavedSignals::~SavedSignals() {
    for (std::size_t index = 0; index < outside_signals.size(); ++index) {
        ::sigaction(outside_signals[index], &handlers_->actions[index], nullptr);
    }
}

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

bool was_interrupted() noexcept { return interrupted; }

} // namespace base
