#pragma once

#include <array>
#include <csignal>

namespace kiln::shared {

/// Vendors' compilers install signal handlers of their own as they start. This puts the
/// application's back, with their flags, at the end of a scope. It covers the signals that come
/// from outside the process, and leaves those of faults, which a driver may need.
class SavedSignals {
public:
    SavedSignals() {
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            ::sigaction(numbers[index], nullptr, &actions_[index]);
        }
    }
    SavedSignals(const SavedSignals&) = delete;
    SavedSignals& operator=(const SavedSignals&) = delete;
    ~SavedSignals() {
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            ::sigaction(numbers[index], &actions_[index], nullptr);
        }
    }

private:
    static constexpr std::array numbers{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                        SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

    std::array<struct sigaction, numbers.size()> actions_{};
};

} // namespace kiln::shared
