#include "base/processes/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace base {
namespace {

constexpr std::array outside_signals{SIGINT, SIGBREAK, SIGTERM};

std::atomic<bool> interrupted = false; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace

struct SavedSignals::Handlers {
    static inline std::mutex one_at_a_time;
    std::lock_guard<std::mutex> lock{one_at_a_time};
    std::array<void (*)(int), outside_signals.size()> functions{};
};

SavedSignals::SavedSignals() : handlers_(std::make_unique<Handlers>()) {
    for (std::size_t index = 0; index < outside_signals.size(); ++index) {
        // The C library tells a handler only as it replaces it.
        handlers_->functions[index] = std::signal(outside_signals[index], SIG_DFL);
        std::signal(outside_signals[index], handlers_->functions[index]);
    }
}

SavedSignals::~SavedSignals() {
    for (std::size_t index = 0; index < outside_signals.size(); ++index) {
        std::signal(outside_signals[index], handlers_->functions[index]);
    }
}

void catch_interrupts() {
    // The C library goes back to the default before it calls a handler.
    for (const int number : outside_signals) {
        std::signal(number, [](int) { interrupted = true; });
    }
}

bool was_interrupted() noexcept { return interrupted; }

} // namespace base
