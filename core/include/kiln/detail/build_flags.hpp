// The build options that are simply on or off. The configuration, the cache key, bundles, workers,
// the tuner, MPI and the command all read this table, so a new one needs only its row here.
#pragma once

#include <kiln/build_options.hpp>
#include <kiln/plugin/compiler.hpp>

#include <array>

namespace kiln::detail {

struct BuildFlag {
    std::optional<bool> BuildOptions::* option;
    /// How a backend hears of it. Null if the core carries it out, and it changes no binary.
    bool plugin::CompileRequest::* request;
    /// Whether the tuner must keep its results apart.
    bool changes_speed;
    std::string_view config_key;
    /// The command's arguments for it, with commas between them.
    std::string_view arguments;
    std::string_view help;

    bool is_on(const BuildOptions& options) const { return (options.*option).value_or(false); }
    /// What stands for it in bundles and tuning results.
    std::string_view label() const { return arguments.substr(0, arguments.find(',')); }
};

/// Stored labels follow this order, so new rows go at the end.
inline constexpr std::array build_flags{
    BuildFlag{.option = &BuildOptions::fast_math,
              .request = &plugin::CompileRequest::fast_math,
              .changes_speed = true,
              .config_key = "build.fast_math",
              .arguments = "--fast-math",
              .help = "Trade accuracy for speed"},
    BuildFlag{.option = &BuildOptions::debug,
              .request = &plugin::CompileRequest::debug,
              .changes_speed = true,
              .config_key = "build.debug",
              .arguments = "-g,--debug",
              .help = "Add debug information, and don't optimise"},
    BuildFlag{.option = &BuildOptions::line_info,
              .request = &plugin::CompileRequest::line_info,
              .changes_speed = false,
              .config_key = "build.line_info",
              .arguments = "--line-info",
              .help = "Add line information for profilers"},
    BuildFlag{.option = &BuildOptions::warnings_as_errors,
              .request = nullptr,
              .changes_speed = false,
              .config_key = "build.warnings_as_errors",
              .arguments = "--warnings-as-errors",
              .help = "Fail on a warning"},
    BuildFlag{.option = &BuildOptions::single_precision_constants,
              .request = &plugin::CompileRequest::single_precision_constants,
              .changes_speed = true,
              .config_key = "build.single_precision_constants",
              .arguments = "--single-precision-constants",
              .help = "Make a literal such as 0.5 a float"},
    BuildFlag{.option = &BuildOptions::uniform_groups,
              .request = &plugin::CompileRequest::uniform_groups,
              .changes_speed = true,
              .config_key = "build.uniform_groups",
              .arguments = "--uniform-groups",
              .help = "Refuse a local size that doesn't divide the range"},
    BuildFlag{.option = &BuildOptions::flush_denormals,
              .request = &plugin::CompileRequest::flush_denormals,
              .changes_speed = true,
              .config_key = "build.flush_denormals",
              .arguments = "--flush-denormals",
              .help = "Let the device take denormal floats for zero"},
    BuildFlag{.option = &BuildOptions::no_warnings,
              .request = nullptr,
              .changes_speed = false,
              .config_key = "build.no_warnings",
              .arguments = "--no-warnings",
              .help = "Drop the compiler's warnings"},
};

/// What stands for the standard in bundles and tuning results: nothing for the default.
inline std::string standard_label(const BuildOptions& options) {
    return options.standard.empty() || options.standard == "CL1.2" ? ""
                                                                   : "--std=" + options.standard;
}

} // namespace kiln::detail
