#pragma once

#include "cuda/driver/context.hpp"

namespace kiln::cuda {

/// Owns a new stream, or borrows the application's `foreign` one. The context must be current when
/// it is made.
class Stream {
public:
    explicit Stream(const Context& context, std::optional<CUstream> foreign = {})
        : context_(context), handle_(foreign.value_or(nullptr)), is_owned_(!foreign) {
        if (is_owned_) {
            context.check(context.driver.stream_create(&handle_, CU_STREAM_NON_BLOCKING),
                          "cuStreamCreate");
        }
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() {
        if (is_owned_) {
            context_.release([&] { context_.driver.stream_destroy(handle_); });
        }
    }

    CUstream handle() const noexcept { return handle_; }

    void synchronize() const {
        context_.check(context_.driver.stream_synchronize(handle_), "cuStreamSynchronize");
    }

private:
    const Context& context_;
    CUstream handle_;
    bool is_owned_;
};

} // namespace kiln::cuda
