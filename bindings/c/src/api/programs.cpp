#include <kiln/c/programs.h>

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

namespace kiln::c {

static_assert(static_cast<int>(ParameterKind::sampler) == KILN_PARAMETER_SAMPLER);
static_assert(static_cast<int>(Origin::bundle) == KILN_ORIGIN_BUNDLE);

static const kiln_parameter* describe(Description& description, const Parameter& parameter) {
    const bool is_opaque =
        parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::sampler;
    auto& made = description.make<kiln_parameter>();
    made.name = description.text(parameter.name);
    made.type_name = description.text(parameter.type);
    made.kind = static_cast<kiln_parameter_kind>(parameter.kind);
    made.element = is_opaque ? KILN_BYTES : number_of_element(parameter.element);
    made.read_only = parameter.read_only;
    made.checked = parameter.checked();
    made.alignment = parameter.alignment;
    return &made;
}

static const kiln_signature* describe(Description& description, const Signature& signature) {
    auto& made = description.make<kiln_signature>();
    made.name = description.text(signature.name);
    made.file = description.text(signature.file);
    made.line = signature.line;
    description.list(signature.parameters, made.parameters, made.parameter_count);
    return &made;
}

static const kiln_device_variable* describe(Description& description, const Variable& variable) {
    auto& made = description.make<kiln_device_variable>();
    made.name = description.text(variable.name);
    made.element = number_of_element(variable.element);
    made.read_only = variable.read_only;
    return &made;
}

static kiln_build_report& describe_report(Description& description, const BuildReport& report) {
    auto& made = description.make<kiln_build_report>();
    description.list(report.kernels, made.kernels, made.kernel_count);
    description.list(report.dependencies, made.dependencies, made.dependency_count);
    description.list(report.diagnostics, made.diagnostics, made.diagnostic_count);
    description.list(report.variables, made.variables, made.variable_count);
    made.log = description.text(report.log);
    made.source_digest = description.text(report.source_digest);
    made.compiler = description.text(report.compiler);
    made.origin = static_cast<kiln_origin>(report.origin);
    return made;
}

static const kiln_build_report* describe(Description& description, const Program& program) {
    return &describe_report(description, program.report());
}

static const kiln_kernel_info* describe(Description& description, const dynamic::AnyKernel& any) {
    const Kernel& kernel = any.kernel();
    auto& made = description.make<kiln_kernel_info>();
    made.signature = describe(description, kernel.signature());
    made.max_group_size = kernel.max_group_size();
    made.local_memory = kernel.local_memory();
    made.registers = kernel.registers();
    return &made;
}

static kiln_program build(kiln_device device, const Source& source, const char* options) {
    return make<kiln_program>(
        use(device, "device")
            ->build(source, BuildOptions::parse(options != nullptr ? options : "")));
}

} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_device_build(kiln_device device, kiln_source source, kiln_options options,
                              kiln_program* program) {
    return guarded(__func__, [&] {
        output(program, "program");
        *program = make<kiln_program>(
            use(device, "device")->build(*use(source, "source"), options_of(options)));
    });
}

kiln_status kiln_device_build_file(kiln_device device, const char* name, const char* options,
                                   kiln_program* program) {
    return guarded(__func__, [&] {
        output(program, "program");
        *program = build(device, path_of(name, "name"), options);
    });
}

kiln_status kiln_device_build_text(kiln_device device, const char* text, const char* options,
                                   kiln_program* program) {
    return guarded(__func__, [&] {
        output(program, "program");
        *program = build(device, kiln::Source::from_text(text_of(text, "text")), options);
    });
}

kiln_status kiln_device_build_async(kiln_device device, kiln_source source, kiln_options options,
                                    kiln_future* future) {
    return guarded(__func__, [&] {
        output(future, "future");
        *future = make<kiln_future>(
            use(device, "device")->build_async(*use(source, "source"), options_of(options)));
    });
}

kiln_status kiln_future_get_program(kiln_future future, kiln_program* program) {
    return guarded(__func__, [&] {
        output(program, "program");
        // Each thread must wait on a copy of its own.
        const std::shared_future<kiln::Program> build = *use(future, "future");
        *program = make<kiln_program>(build.get());
    });
}

kiln_status kiln_program_sources_changed(kiln_program program, int32_t* changed) {
    return guarded(__func__, [&] {
        output(changed, "changed");
        *changed = use(program, "program")->sources_changed();
    });
}

kiln_status kiln_program_rebuild(kiln_program program, kiln_program* rebuilt) {
    return guarded(__func__, [&] {
        output(rebuilt, "rebuilt");
        *rebuilt = make<kiln_program>(use(program, "program")->rebuild());
    });
}

kiln_status kiln_program_get_variable(kiln_program program, const char* name, kiln_type element,
                                      kiln_buffer* buffer) {
    return guarded(__func__, [&] {
        output(buffer, "buffer");
        const Use used = use(program, "program");
        *buffer = make<kiln_buffer>(
            kiln::dynamic::variable(*used, text_of(name, "name"), type_of(element, "element")));
    });
}

kiln_status kiln_program_get_report(kiln_program program, const kiln_build_report** report) {
    return guarded(__func__, [&] {
        output(report, "report");
        *report = use(program, "program").described();
    });
}

kiln_status kiln_program_get_kernel(kiln_program program, const char* name, kiln_kernel* kernel) {
    return guarded(__func__, [&] {
        output(kernel, "kernel");
        const Use used = use(program, "program");
        *kernel = make<kiln_kernel>(kiln::dynamic::AnyKernel(*used, text_of(name, "name")));
    });
}

kiln_status kiln_kernel_get_info(kiln_kernel kernel, const kiln_kernel_info** info) {
    return guarded(__func__, [&] {
        output(info, "info");
        *info = use(kernel, "kernel").described();
    });
}

kiln_status kiln_kernel_get_parameter_type(kiln_kernel kernel, size_t position, kiln_type* type) {
    return guarded(__func__, [&] {
        output(type, "type");
        *type = number_of(use(kernel, "kernel")->type(position));
    });
}

kiln_status kiln_target_get_name(kiln_target target, const char** name) {
    return guarded(__func__, [&] {
        output(name, "name");
        *name = use(target, "target")->name().c_str();
    });
}

kiln_status kiln_target_compile(kiln_target target, kiln_source source, kiln_options options,
                                const kiln_build_report** report) {
    return guarded(__func__, [&] {
        output(report, "report");
        const kiln::BuildReport compiled =
            use(target, "target")->compile(*use(source, "source"), options_of(options));
        *report = make_owned([&](Description& description) -> auto& {
            return describe_report(description, compiled);
        });
    });
}

kiln_status kiln_target_emit(kiln_target target, const char* stage, kiln_source source,
                             kiln_options options, const kiln_text** text) {
    return guarded(__func__, [&] {
        output(text, "text");
        std::string emitted =
            use(target, "target")
                ->emit(text_of(stage, "stage"), *use(source, "source"), options_of(options));
        *text = make_owned([&](Description& description) -> auto& {
            auto& made = description.make<kiln_text>();
            made.size = emitted.size();
            made.data = description.text(std::move(emitted));
            return made;
        });
    });
}
