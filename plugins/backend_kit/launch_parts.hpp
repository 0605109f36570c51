#pragma once

#include <kiln/plugin/status.hpp>

namespace kiln::kit {

/// For a launch that takes several calls of the driver. The core retries a launch that fails with
/// `out_of_memory`, which would run the earlier parts twice. So once a part is queued, that error
/// becomes a `driver_failure`.
class LaunchParts {
public:
    /// Calls `part`, which queues one part or throws a Failure.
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
