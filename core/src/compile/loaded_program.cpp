#include "compile/loaded_program.hpp"

#include "api/raise.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "runtime/device_state.hpp"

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

} // namespace

LoadedProgram::LoadedProgram(DeviceState& device, PluginPtr<plugin::Program> program,
                             ProgramMetadata metadata)
    : device_(device), program_(std::move(program)), metadata_(std::move(metadata)) {}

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
    return kernels_.try_emplace(&compiled, device_, compiled.signature, std::move(kernel))
        .first->second;
}

void LoadedProgram::save_later(std::function<void(std::string_view binary)> store) {
    save_ = adopt(std::make_unique<DeferredSave>([this, store = std::move(store)] {
        std::string binary;
        if (const plugin::Status status = program_->save(binary); status.ok()) {
            store(binary);
        } else {
            device_.logger().warn("can't cache a program of {}: {}", device_.info().selector,
                                  status.failure().message);
        }
    }));
}

} // namespace kiln::detail
