#include "runtime/backend_state.hpp"

#include "base/processes/process_exit.hpp"
#include "program/bundled_build.hpp"
#include "runtime/runtime_state.hpp"

namespace kiln::detail {

plugin::Backend& BackendState::backend() {
    if (!backend_) {
        std::unique_ptr<plugin::Backend> backend;
        if (const auto status = host_.load().create_backend(host_, backend); !status.ok()) {
            throw_failure(status.failure(), "creating the backend " + name(), name());
        }
        backend_ = adopt(std::move(backend));
    }
    return *backend_;
}

void BackendState::start() {
    std::vector<std::unique_ptr<plugin::Device>> found;
    const plugin::Status status = backend().find_devices(found);
    base::note_driver_started();
    if (!status.ok()) {
        throw_error(status.failure().code, status.failure().message);
    }
    if (found.empty()) {
        throw_error(ErrorCode::unavailable, "its driver has no devices");
    }
    std::optional<plugin::Failure> failure;
    for (std::unique_ptr<plugin::Device>& device : found) {
        plugin::DeviceRecord record;
        if (const plugin::Status described = device->describe(record); described.ok()) {
            devices_.push_back(std::make_unique<RuntimeDevice>(runtime_, host_, devices_.size(),
                                                               std::move(device), record));
        } else {
            failure = described.failure();
            runtime_.logger().warn("leaving out a device of {}: {}", name(), failure->message);
        }
    }
    if (failure && devices_.empty()) {
        throw_error(failure->code, failure->message);
    }
}

std::span<const std::unique_ptr<RuntimeDevice>> BackendState::devices() {
    return absence() ? std::span<const std::unique_ptr<RuntimeDevice>>() : devices_;
}

std::optional<AbsentBackend> BackendState::absence() {
    refuse_after_fork();
    const std::lock_guard lock(mutex_);
    if (!std::exchange(started_, true)) {
        try {
            start();
        } catch (const Error& error) {
            absence_ = {name(), host_.file().path, error.code(), error.what()};
            runtime_.logger().log(LogLevel::info, "{} is absent: {}", name(), error.what());
        }
    }
    // This is asked each time, since the application may add a bundle later.
    if (!absence_ && devices_.front()->is_fallback()) {
        RuntimeDevice& device = *devices_.front();
        const std::optional<std::string> reason = device.why_no_compiler();
        if (reason && !has_bundled_binary(device.builder())) {
            return AbsentBackend{name(), host_.file().path, ErrorCode::unavailable, *reason};
        }
    }
    return absence_;
}

TargetState& BackendState::target(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (const auto known = targets_.find(name); known != targets_.end()) {
        return known->second;
    }
    std::unique_ptr<plugin::Compiler> compiler;
    if (const plugin::Status status = backend().create_compiler(name, compiler); !status.ok()) {
        throw_failure(status.failure(),
                      fmt::format("finding a compiler for {}:{}", this->name(), name),
                      this->name());
    }
    return targets_.try_emplace(name, runtime_.build_context(), host_, std::move(compiler))
        .first->second;
}

void BackendState::examine(plugin::Findings& findings) {
    devices();
    const std::lock_guard lock(mutex_);
    if (backend_) {
        backend_->examine(findings);
    }
}

void BackendState::forget_programs() {
    const std::lock_guard lock(mutex_);
    for (const std::unique_ptr<RuntimeDevice>& device : devices_) {
        device->kept().clear();
        device->builder().forget_programs();
    }
}

} // namespace kiln::detail
