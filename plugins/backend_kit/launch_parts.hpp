#pragma once

#include <kiln/plugin/status.hpp>

namespace kiln::kit {

/// Queues the parts of one launch. The core repeats a launch that lacked memory, which would run
/// the earlier parts twice, so only the first part may fail with that code.
class LaunchParts {
public:
    /// `part` throws a Failure.
    template <class Part> void queue(const Part& part) {
        try {
            part();
        } catch (plugin::Failure& failure) {
            if (has_started_ && failure.code == ErrorCode::out_of_memory) {
                failure.code = ErrorCode::driver_failure;
                failure.message += ", after a part of the range was queued";
            }
            throw;
        }
        has_started_ = true;
    }

private:
    bool has_started_ = false;
};

} // namespace kiln::kit
