#include "cuda/driver/context.hpp"

#include "cuda/driver/releases.hpp"

namespace kiln::cuda {

Context::Context(const Driver& functions, CUdevice device)
    : driver(functions), device_(device), releases_(std::make_unique<Releases>(*this)) {
    driver.check(driver.primary_ctx_retain(&handle_, device_), "cuDevicePrimaryCtxRetain");
}

Context::~Context() {
    releases_.reset();
    driver.primary_ctx_release(device_);
}

int Context::attribute(CUdevice_attribute name) const {
    int value = 0;
    check(driver.device_get_attribute(&value, name, device_), "cuDeviceGetAttribute");
    return value;
}

void Context::fail(CUresult result, const char* call) const {
    plugin::Failure failure = driver.failure_of(result, call);
    const std::lock_guard lock(mutex_);
    if (!first_fault_ && failure.code == ErrorCode::device_lost) {
        failure.message = "the device is lost until the process ends: " + failure.message;
        first_fault_ = failure;
    }
    throw first_fault_.value_or(failure);
}

Context::Current::Current(const Context& context) : driver_(context.driver) {
    context.check(driver_.ctx_push_current(context.handle_), "cuCtxPushCurrent");
}

Context::Current::~Current() {
    CUcontext popped = nullptr;
    driver_.ctx_pop_current(&popped);
}

} // namespace kiln::cuda
