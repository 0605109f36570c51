#pragma once

#include "runtime/runtime_state.hpp"

#include <future>

namespace kiln::detail {

/// Runs `work` on a thread of its own, once fewer builds are running than the configuration allows.
template <class Work> auto start_build(RuntimeState& runtime, Work work) {
    return std::async(
        std::launch::async, [owner = runtime.shared_from_this(), work = std::move(work)] {
            owner->build_slots().acquire();
            const std::unique_ptr<RuntimeState, void (*)(RuntimeState*)> slot(
                owner.get(), [](RuntimeState* state) { state->build_slots().release(); });
            return work();
        });
}

} // namespace kiln::detail
