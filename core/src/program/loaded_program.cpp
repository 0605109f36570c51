#include "program/loaded_program.hpp"

#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "device/device_state.hpp"
#include "errors/raise.hpp"

namespace kiln::detail {
namespace {

void warn_of_unchecked(const Logger& logger, const Signature& signature) {
    std::vector<std::string> unchecked;
    for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
        if (!signature.parameters[index].checked()) {
            unchecked.push_back(describe_parameter(signature, index));
        }
    }
    if (!unchecked.empty()) {
        logger.warn("{}: Kiln could not establish the type of {}, so what is passed there is not "
                    "checked",
                    describe_kernel(signature), base::join(unchecked));
    }
}

void warn_of_missing_checks(const KernelState& kernel) {
    if (!kernel.is_in_checked_run || kernel.device.checker()->checks() == Checks{.queues = true}) {
        return;
    }
    const Logger& logger = kernel.device.logger();
    const Checks& checks = kernel.device.checker()->checks();
    const std::string name = describe_kernel(kernel.signature);
    const std::string omission = kernel.check_table ? kernel.check_table->omission : "";
    if (kernel.checked == nullptr) {
        logger.warn("{} can't be instrumented{}: {}", name,
                    checks.bounds && !kernel.device.is_watched()
                        ? ", so it only gets guard zones around its buffers"
                        : "",
                    omission.empty()
                        ? "that takes a source in OpenCL C, and one of Kiln's own backends"
                        : omission);
        return;
    }
    if (!kernel.checked->unchecked_barriers.empty() && checks.barriers) {
        logger.warn("{} is not checked for 'barriers' in full: {}", name,
                    kernel.checked->unchecked_barriers);
    }
    if (kernel.checked->hides_writes && checks.uninitialized) {
        logger.warn("{}: its inline assembly may access memory, so its reads are not checked for "
                    "'uninitialized'",
                    name);
    }
}

} // namespace

LoadedProgram::LoadedProgram(DeviceState& device, PluginPtr<plugin::Program> program,
                             ProgramMetadata metadata)
    : device_(device), program_(std::move(program)), metadata_(std::move(metadata)) {
    if (!metadata_.check_table.empty()) {
        check_table_ = std::make_shared<const clc::checks::Table>(
            clc::checks::Table::decode(metadata_.check_table));
    }
}

const CompiledKernel* LoadedProgram::find_kernel(std::string_view name) const {
    const auto without_blanks = [](std::string text) {
        std::erase(text, ' ');
        return text;
    };
    const std::string wanted = without_blanks(std::string(name));
    for (const CompiledKernel& kernel : metadata_.kernels) {
        if (without_blanks(kernel.signature.name) == wanted) {
            return &kernel;
        }
    }
    return nullptr;
}

const KernelState& LoadedProgram::kernel(std::string_view name, const std::string& program_name) {
    refuse_after_fork();
    const CompiledKernel* const found = find_kernel(name);
    if (found == nullptr) {
        std::vector<std::string> names;
        names.reserve(metadata_.kernels.size());
        for (const CompiledKernel& kernel : metadata_.kernels) {
            names.push_back(kernel.signature.name);
        }
        raise(ErrorCode::unknown_kernel, "'{}' has no kernel '{}'; it has {}{}", program_name, name,
              names.empty() ? "none" : base::join(names), base::did_you_mean(name, names));
    }
    const CompiledKernel& compiled = *found;
    const std::lock_guard lock(mutex_);
    if (const auto known = kernels_.find(&compiled); known != kernels_.end()) {
        return known->second;
    }
    std::unique_ptr<plugin::Kernel> kernel;
    const auto create = [&] { return program_->create_kernel(compiled.entry, kernel); };
    device_.check(device_.retry_if_full(create), "loading kernel '{}'", name);
    warn_of_unchecked(device_.logger(), compiled.signature);
    const KernelState& state =
        kernels_
            .try_emplace(&compiled, device_, compiled.signature, std::move(kernel), check_table_)
            .first->second;
    warn_of_missing_checks(state);
    return state;
}

void LoadedProgram::save_later(Destination::StoreBinary store) {
    save_ = adopt(std::make_unique<DeferredSave>([this, store = std::move(store)] {
        std::string binary;
        if (const plugin::Status status = program_->save(binary); status.ok()) {
            store(metadata_, binary);
        } else {
            device_.logger().warn("can't cache a program of {}: {}", device_.info().selector,
                                  status.failure().message);
        }
    }));
}

} // namespace kiln::detail
