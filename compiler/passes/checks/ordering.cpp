#include "compiler/passes/checks/ordering.hpp"

#include "compiler/passes/checks/protocol.hpp"

#include <ranges>

namespace clc::checks {

void Ordering::enter(const Function& function) {
    own_ = by_function_[&function] = &events_.emplace_back();
}

void Ordering::begin_loop() {
    next_step();
    ++loops_;
}

void Ordering::note_call(const Function& callee) {
    Events& inner = *by_function_.at(&callee);
    // In this order, the callee's own atomics don't count as being around its call.
    if (inner.last_release != 0) {
        note_release();
    }
    own_->calls.emplace_back(&inner, next_step());
    if (inner.first_acquire != SIZE_MAX) {
        note_acquire();
    }
}

void Ordering::note_access(Expression& mark, bool is_read) {
    own_->accesses.push_back({&mark, is_read, next_step()});
}

void Ordering::finish() {
    for (const auto& events : std::views::reverse(events_)) {
        for (const auto& [callee, step] : events.calls) {
            callee->last_release = events.last_release >= step ? SIZE_MAX : callee->last_release;
            callee->first_acquire = events.first_acquire <= step ? 0 : callee->first_acquire;
        }
        for (const auto& [mark, is_read, step] : events.accesses) {
            mark->integer |= events.last_release >= step ? stamp_releases : 0;
            mark->integer |= events.first_acquire <= step ? mark_acquires : 0;
            mark->integer |= is_read && events.has_compare_exchange ? stamp_atomic : 0;
        }
    }
}

} // namespace clc::checks
