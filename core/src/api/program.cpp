#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "handles/access.hpp"
#include "launch/argument_binder.hpp"
#include "program/program_state.hpp"

namespace kiln {
namespace detail {

namespace {

const CompiledVariable& find_variable(const ProgramState& program, std::string_view name) {
    std::vector<std::string> names;
    for (const CompiledVariable& compiled : program.loaded->metadata().variables) {
        if (!compiled.entry.empty() && names.emplace_back(compiled.variable.name) == name) {
            return compiled;
        }
    }
    raise(ErrorCode::invalid_argument, "'{}' has no device variable '{}'; it has {}{}",
          program.name, name, names.empty() ? "none" : base::join(names),
          base::did_you_mean(name, names));
}

std::string type_text(const Type& type) {
    return type.kind == TypeKind::structure
               ? fmt::format("a struct of {} bytes", type.size)
               : to_string(type.kind) + (type.width > 1 ? std::to_string(type.width) : "");
}

} // namespace
} // namespace detail

Kernel Program::kernel(std::string_view name) const {
    const auto& program = detail::Access::share(*this);
    detail::LoadedProgram* module = program->loaded.get();
    if (program->instances && name.find('<') != std::string_view::npos &&
        module->find_kernel(name) == nullptr) {
        module = &program->instances->find(*program->request.builder, *module, name);
    }
    const detail::KernelState& kernel = module->kernel(name, program->name);
    return detail::Access::make<Kernel>(
        std::shared_ptr<const detail::KernelState>(program, &kernel));
}

detail::RawBuffer Program::variable_memory(std::string_view name, Type element) const {
    const auto& program = detail::Access::share(*this);
    const detail::CompiledVariable& compiled = detail::find_variable(*program, name);
    const Variable& variable = compiled.variable;
    if (variable.read_only) {
        detail::raise(
            ErrorCode::invalid_argument,
            "the variable '{}' is const, so the compiler may have put its value in the kernels",
            name);
    }
    if (!detail::points_to(variable.element, element)) {
        detail::raise(ErrorCode::invalid_argument, "the variable '{}' holds {}, not {}", name,
                      detail::type_text(variable.element), detail::type_text(element));
    }
    detail::DeviceState& device = program->request.builder->device();
    device.open();
    std::unique_ptr<plugin::Memory> memory;
    std::size_t size = 0;
    device.check(program->loaded->backend().find_variable(compiled.entry, memory, size),
                 "finding the variable '{}'", name);
    detail::RawBuffer buffer = detail::whole_buffer(
        std::make_shared<detail::Allocation>(device, std::move(memory), program), size);
    buffer.require_whole_elements(element.size);
    return buffer;
}

const std::vector<Signature>& Program::kernels() const { return report().kernels; }

const BuildReport& Program::report() const { return detail::state_of(*this).report; }

bool Program::sources_changed() const { return detail::sources_changed(detail::state_of(*this)); }

Program Program::rebuild() const {
    const detail::BuildRequest& request = detail::state_of(*this).request;
    if (request.source.parts().empty()) {
        detail::raise(ErrorCode::source_not_found,
                      "a program that was loaded from a bundle has no sources to rebuild from");
    }
    return detail::make_program(request);
}

} // namespace kiln
