#include "cli/wrap/wrapper_header.hpp"

#include "base/text/words.hpp"
#include "cli/wrap/cpp_constants.hpp"
#include "cli/wrap/cpp_methods.hpp"
#include "core/types/cuda_interface.hpp"
#include "core/types/layout_checks.hpp"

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
    for (const std::string& name : options.instantiate) {
        text += fmt::format("        wrapped.instantiate.emplace_back({});\n", cpp_string(name));
    }
    return text + "        return wrapped;\n    }\n";
}

/// The last argument of kiln::wrapper::build.
std::string checks_argument(const WrappedProgram& program) {
    const bool is_cuda = is_cuda_cpp(program.snapshot);
    const auto asks_for_device = [](const Snapshot::File& file) {
        return std::ranges::any_of(
            std::array{"__CUDA_ARCH__", "__CUDACC_", "__NVCC__", "_VERSION", "KILN_HOST"},
            [&](const char* macro) { return file.text.find(macro) != base::npos; });
    };
    const std::string checks = layout_checks(program.interface.kernels, program.snapshot);
    return fmt::format("{{{}, {}}}", raw_string(checks),
                       is_cuda && std::ranges::any_of(program.snapshot.files, asks_for_device));
}

/// Hides the application's macros of these names from `text`.
std::string without_macros(const std::set<std::string>& names, const std::string& text) {
    std::string before;
    std::string after;
    for (const std::string& name : names) {
        if (name != "defined" && !name.starts_with("__")) {
            before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
            after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
        }
    }
    return fmt::format("{}\n{}\n{}\n", before, text, after);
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
                       "    kiln::wrapper::Versions<{1}>::note({0:#x}U, {2});\n",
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
    const std::vector<MethodNames> names = claim_method_names(program.interface, scope);
    const std::set<std::string> of_methods = scope.taken();
    const CppTypes types(program.interface, program.snapshot, program.name_space, scope);
    const std::string constants = constants_and_aliases(program.interface, types, scope);
    const std::string methods = define_methods(program.interface, names, types);
    std::vector<std::string> kernels;
    kernels.reserve(names.size());
    for (const Interface::Kernel& kernel : program.interface.kernels) {
        kernels.push_back(fmt::format("program_.kernel({})", cpp_string(kernel.name)));
    }
    const std::string text =
        fmt::format(R"(/// The kernels of {file}.
class {name}{bases} {{
public:
{types}{constants}
    /// Builds the sources that this header holds. Throws as `Device::build` does.
    explicit {name}(const kiln::Device& device, const kiln::BuildOptions& options = {{}})
        : program_(kiln::wrapper::build(kiln::wrapper::Versions<{name}>::require_one(device),
                                        sources_(), options_(), options, {checks}())),
          kernels_{{{kernels}}} {{}}

{methods}    const kiln::Program& program() const {{ return program_; }}

private:
    kiln::Program program_;
    std::array<kiln::Kernel, {count}> kernels_;

{options}
{sources}
    static kiln::wrapper::LayoutChecks {checks}() {{
        return {checks_argument};
    }}
}};

)",
                    fmt::arg("file", cpp_string(program.snapshot.files.front().name)),
                    fmt::arg("name", class_name), fmt::arg("bases", types.bases()),
                    fmt::arg("types", types.members()), fmt::arg("constants", constants),
                    fmt::arg("checks", scope.claim("checks_")),
                    fmt::arg("checks_argument", checks_argument(program)),
                    fmt::arg("kernels", fmt::join(kernels, ",\n                   ")),
                    fmt::arg("methods", methods), fmt::arg("count", kernels.size()),
                    fmt::arg("options", options_function(program.options)),
                    fmt::arg("sources", snapshot_function(program.snapshot)));
    std::set<std::string> exported = scope.taken();
    std::erase_if(exported, [&](const std::string& name) { return of_methods.contains(name); });
    return without_macros(
        exported,
        types.holders() + in_namespace(text + version_registration(program, class_name, methods),
                                       program.name_space));
}

std::string wrapper_header(const std::string& classes) {
    return fmt::format(R"(// Generated by kiln wrap. Edit the kernels, not this file.
#pragma once

#include <kiln/wrapper.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wpedantic"
#endif

{}#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
)",
                       classes);
}

} // namespace kiln::cli
