#include "program/instances.hpp"

#include "errors/raise.hpp"

namespace kiln::detail {
namespace {

void refuse_variables(const LoadedProgram& module, std::string_view name,
                      const std::string& program) {
    for (const CompiledVariable& compiled : module.metadata().variables) {
        if (!compiled.variable.read_only) {
            raise(ErrorCode::invalid_argument,
                  "'{}' would be compiled apart from '{}', and get its own copy of the device "
                  "variable '{}'; list it in the build option 'instantiate'",
                  name, program, compiled.variable.name);
        }
    }
}

} // namespace

LoadedProgram& Instances::find(DeviceBuilder& builder, const LoadedProgram& original,
                               std::string_view name) {
    const std::lock_guard lock(mutex_);
    if (const auto known = modules_.find(name); known != modules_.end()) {
        return *known->second;
    }
    refuse_variables(original, name, build_->name());
    build_->ask_only_for(std::string(name));
    std::shared_ptr<LoadedProgram> module = builder.run(*build_).program;
    refuse_variables(*module, name, build_->name());
    return *modules_.emplace(name, std::move(module)).first->second;
}

} // namespace kiln::detail
