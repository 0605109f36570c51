// The application's callbacks, as C++ calls them.
#pragma once

#include "boundary/failure.hpp"

#include <kiln/c/handles.h>

#include <memory>

namespace kiln::c {

/// Owns a callback's data. A function makes it before anything else, so that `destroy` is called
/// even if that function fails.
inline std::shared_ptr<void> own_user_data(void* user_data, kiln_destroy_callback destroy) {
    return {user_data, [destroy](void* data) {
                if (destroy != nullptr) {
                    destroy(data);
                }
            }};
}

/// Runs `call`, which returns a callback's status, and throws if that is a failure.
template <class Call> void call_back(const Call& call) {
    const std::uint64_t failures_before = failure_count();
    const kiln_status status = call();
    if (status == KILN_OK) {
        return;
    }
    const bool passes_on = failure_count() != failures_before && last_error().status == status;
    if (passes_on && last_exception()) {
        std::rethrow_exception(last_exception());
    }
    throw Failure("a callback returned " + std::to_string(status), KILN_ERROR_CALLBACK_FAILED);
}

} // namespace kiln::c
