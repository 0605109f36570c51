#include "cli/wrap/wrapper_header.hpp"

#include "cli/wrap/cpp_types.hpp"

#include <fmt/format.h>

namespace kiln::cli {
namespace {

/// A raw string literal, which keeps `text` readable, with a delimiter that `text` doesn't hold.
std::string raw_string(const std::string& text) {
    std::string mark = "cl";
    for (int number = 1; text.find(')' + mark + '"') != std::string::npos; ++number) {
        mark = fmt::format("cl{}", number);
    }
    return fmt::format("R\"{0}({1}){0}\"", mark, text);
}

std::string snapshot_function(const Snapshot& snapshot) {
    std::string text = "    static kiln::Snapshot sources_() {\n        kiln::Snapshot sources;\n";
    for (const auto& [from, name, angled, file] : snapshot.includes) {
        text += fmt::format("        sources.includes.push_back({{{}, {}, {}, {}}});\n", from,
                            cpp_string(name), angled, file);
    }
    for (const auto& [name, contents, identity] : snapshot.files) {
        text +=
            fmt::format("        sources.files.push_back({{{},\n{}{}}});\n", cpp_string(name),
                        raw_string(contents), identity.empty() ? "" : ", " + cpp_string(identity));
    }
    return text + "        return sources;\n    }\n";
}

std::string options_function(const BuildOptions& options) {
    std::string text =
        "    static kiln::BuildOptions options_() {\n        kiln::BuildOptions wrapped;\n";
    for (const auto& [name, value] : options.defines) {
        text += fmt::format("        wrapped.defines[{}] = {};\n", cpp_string(name),
                            cpp_string(value.text()));
    }
    for (const std::string& name : options.undefines) {
        text += fmt::format("        wrapped.undefines.emplace_back({});\n", cpp_string(name));
    }
    return text + "        return wrapped;\n    }\n";
}

std::string method(const clc::Function& kernel, std::size_t index, const std::string& name,
                   const CppTypes& types) {
    CppNames scope = types.inner_scope();
    scope.claim("kernels_");
    std::vector<std::string> declared;
    std::string parameters;
    std::string arguments;
    for (const clc::Parameter& parameter : kernel.type->parameters) {
        const std::string own = scope.claim(parameter.name.empty() ? "argument" : parameter.name);
        declared.push_back(to_string(parameter.type) + ' ' + parameter.name);
        parameters += fmt::format(",\n        {} {}", types.parameter(parameter.type), own);
        arguments += ", " + own;
    }
    return fmt::format(
        "    /// kernel void {0}({1})\n"
        "    void {2}(\n        const kiln::Queue& {3}, const kiln::Range& {4}{5}) const {{\n"
        "        {3}.launch(kernels_[{6}], {4}{7});\n    }}\n\n",
        kernel.name, fmt::join(declared, ", "), name, scope.claim("queue"), scope.claim("range"),
        parameters, index, arguments);
}

/// Code that registers a hash of the class, so that two different classes of one name are noticed;
/// see kiln::wrapper::Versions. The files' paths are not part of the hash.
std::string version_registration(const WrappedProgram& program, const std::string& class_name,
                                 const std::string& methods) {
    std::string hashed = class_name + methods + options_function(program.options);
    for (const Snapshot::File& file : program.snapshot.files) {
        hashed += '\0' + file.text;
    }
    return fmt::format("inline const bool kiln_wrapped_{0:x} =\n"
                       "    kiln::wrapper::Versions<{1}>::note({0:#x}U, {2});\n\n",
                       std::hash<std::string>()(hashed), class_name,
                       cpp_string(program.snapshot.files.front().name));
}

} // namespace

std::string wrapper_class(const WrappedProgram& program) {
    CppNames scope;
    for (const char* own : {"program", "program_", "kernels_", "sources_", "options_"}) {
        scope.claim(own);
    }
    const std::string class_name = scope.claim(program.class_name);
    std::vector<std::string> names;
    std::vector<std::string> kernels;
    for (const clc::Function* const kernel : program.unit.kernels) {
        names.push_back(scope.claim(kernel->name));
        kernels.push_back(fmt::format("program_.kernel({})", cpp_string(kernel->name)));
    }
    const CppTypes types(program.unit, scope);
    std::string methods;
    for (std::size_t index = 0; index < names.size(); ++index) {
        methods += method(*program.unit.kernels[index], index, names[index], types);
    }
    const std::string text =
        fmt::format(R"(/// The kernels of {file}.
class {name} {{
public:
{types}    /// Builds the sources that this header holds. Throws as `Device::build` does.
    explicit {name}(const kiln::Device& device, const kiln::BuildOptions& options = {{}})
        : program_(kiln::wrapper::build(kiln::wrapper::Versions<{name}>::require_one(device),
                                        sources_(), options_(), options)),
          kernels_{{{kernels}}} {{}}

{methods}    const kiln::Program& program() const {{ return program_; }}

private:
    kiln::Program program_;
    std::array<kiln::Kernel, {count}> kernels_;

{options}
{sources}}};

)",
                    fmt::arg("file", cpp_string(program.snapshot.files.front().name)),
                    fmt::arg("name", class_name), fmt::arg("types", types.definitions()),
                    fmt::arg("kernels", fmt::join(kernels, ",\n                   ")),
                    fmt::arg("methods", methods), fmt::arg("count", kernels.size()),
                    fmt::arg("options", options_function(program.options)),
                    fmt::arg("sources", snapshot_function(program.snapshot)));
    return text + version_registration(program, class_name, methods);
}

std::string wrapper_header(const std::string& classes, const std::string& name_space) {
    const std::string body =
        name_space.empty()
            ? classes
            : fmt::format("namespace {0} {{\n\n{1}}} // namespace {0}\n\n", name_space, classes);
    return fmt::format(R"(// Generated by kiln wrap. Edit the kernels, not this file.
#pragma once

#include <kiln/wrapper.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
#pragma GCC diagnostic ignored "-Wshadow"

{}#pragma GCC diagnostic pop
)",
                       body);
}

} // namespace kiln::cli
