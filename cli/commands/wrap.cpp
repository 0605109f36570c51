// kiln wrap: reads programs, and writes a header with a C++ class for each; see cli/wrap.
#include "cli/commands/commands.hpp"
#include "cli/io/files.hpp"
#include "cli/wrap/cpp_names.hpp"
#include "cli/wrap/wrapper_header.hpp"
#include "core/types/cuda_interface.hpp"
#include "core/types/opencl_interface.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>

namespace kiln::cli {
namespace {

Interface read_interface(const Runtime& runtime, const std::string& file,
                         const Preprocessed& source, const BuildOptions& options) {
    const bool is_cuda = is_cuda_cpp(source.snapshot);
    OpenClProgram program =
        is_cuda ? OpenClProgram{read_cuda_interface(runtime, file, source, options), {}}
                : read_opencl_program(source.text, "");
    if (program.errors.empty() && program.interface.kernels.empty()) {
        program.errors.push_back(
            {.file = source.snapshot.files.front().name,
             .message = is_cuda ? "it has no kernel to wrap; for a template, name its instances "
                                  "with --instantiate, or INSTANTIATE in CMake"
                                : "it has no kernel to wrap"});
    }
    if (!program.errors.empty()) {
        throw CompileError(program.errors.front().message, {}, 0, {.diagnostics = program.errors});
    }
    if (!is_cuda) {
        program.interface.constants =
            opencl_constants(source.text, expanded_macros(runtime, source.snapshot, options,
                                                          clc::Dialect::opencl_c));
    }
    return std::move(program.interface);
}

void require_name(const char* option, const std::string& name) {
    if (!CppNames::is_usable(name)) {
        throw UsageError(fmt::format("{}: '{}' can't be used as a name in C++", option, name));
    }
}

/// The same for each part of a name such as "a::b".
void require_nested_name(const char* option, const std::string& name) {
    const std::size_t colons = name.find("::");
    require_name(option, name.substr(0, colons));
    if (colons != std::string::npos) {
        require_nested_name(option, name.substr(colons + 2));
    }
}

} // namespace

int wrap_programs(const Runtime& runtime, const Options& options) {
    if (options.class_name) {
        require_name("--class", *options.class_name);
        if (options.files.size() != 1) {
            throw UsageError("--class takes one file");
        }
    }
    if (options.name_space) {
        require_nested_name("--namespace", *options.name_space);
    }
    // The configuration's macros shape the header, so it keeps them too.
    BuildOptions build = options.build;
    detail::inherit_macros(build, runtime.config().build);
    CppNames class_names;
    std::string classes;
    std::vector<std::string> read;
    for (const std::string& file : options.files) {
        const Preprocessed source = runtime.preprocess(file, build);
        if (!build.instantiate.empty() && !is_cuda_cpp(source.snapshot)) {
            throw UsageError(fmt::format("--instantiate is for CUDA C++, and '{}' is not", file));
        }
        classes +=
            wrapper_class({class_names.claim(options.class_name.value_or(class_name_for(file))),
                           options.name_space.value_or(""),
                           read_interface(runtime, file, source, build), source.snapshot, build});
        read.insert(read.end(), source.dependencies.begin(), source.dependencies.end());
    }

    const std::string header = wrapper_header(classes);
    if (!options.output) {
        fmt::print("{}", header);
        return exit_done;
    }
    refuse_to_overwrite(options, read);
    write_file(*options.output, header);
    if (options.depfile) {
        write_depfile(*options.depfile, *options.output, read);
    }
    return exit_done;
}

} // namespace kiln::cli
