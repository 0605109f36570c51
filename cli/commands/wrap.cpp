// kiln wrap: parses OpenCL C programs, and writes a header with a C++ class for each; see cli/wrap.
#include "cli/commands/commands.hpp"
#include "cli/io/files.hpp"
#include "cli/wrap/cpp_names.hpp"
#include "cli/wrap/wrapper_header.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/preprocessor.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>

namespace kiln::cli {
namespace {

std::string wrap_one(const Preprocessed& source, const std::string& class_name,
                     const BuildOptions& options) {
    const clc::Preprocessed read = clc::preprocess({.main = source.text});
    const std::unique_ptr<clc::Unit> unit = clc::parse(read.tokens);
    std::vector<Diagnostic> errors;
    for (const clc::Error& error : unit->errors) {
        errors.push_back({.file = read.tokens.files[error.location.file],
                          .line = error.location.line,
                          .message = error.what()});
    }
    for (const clc::Function* const kernel : unit->kernels) {
        for (const clc::Parameter& parameter : kernel->type->parameters) {
            if (depends_on_long_long(parameter.type)) {
                errors.push_back({.file = read.tokens.files[parameter.location.file],
                                  .line = parameter.location.line,
                                  .message = "no C++ type fits '" + parameter.name +
                                             "', since the width of 'long long' differs between "
                                             "devices; write 'long'"});
            }
        }
    }
    if (errors.empty() && unit->kernels.empty()) {
        errors.push_back(
            {.file = source.snapshot.files.front().name, .message = "it has no kernel to wrap"});
    }
    if (!errors.empty()) {
        throw CompileError(errors.front().message, {}, 0, {.diagnostics = errors});
    }
    return wrapper_class({class_name, *unit, source.snapshot, options});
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
        classes += wrap_one(
            source, class_names.claim(options.class_name.value_or(class_name_for(file))), build);
        read.insert(read.end(), source.dependencies.begin(), source.dependencies.end());
    }

    const std::string header = wrapper_header(classes, options.name_space.value_or(""));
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
