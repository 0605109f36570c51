#include "runtime/backend_state.hpp"

#include "base/processes/process_exit.hpp"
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
            devices_.push_back(std::make_unique<DeviceState>(runtime_, host_, devices_.size(),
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

const std::vector<std::unique_ptr<DeviceState>>& BackendState::devices() {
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
    return devices_;
}

const std::optional<AbsentBackend>& BackendState::absence() {
    devices();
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
    return targets_.try_emplace(name, runtime_, host_, nullptr, std::move(compiler)).first->second;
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
    for (const std::unique_ptr<DeviceState>& device : devices_) {
        device->programs().clear();
    }
}

} // namespace kiln::detail
