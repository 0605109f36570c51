#pragma once

#include "cli/usage_error.hpp"

#include <kiln/config.hpp>
#include <kiln/source.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace kiln::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_call = 2;

/// The command line. Each subcommand reads the part that it offers.
struct Options {
    /// Such as "build" or "cache stats".
    std::string command;
    std::optional<std::string> config_file;
    std::optional<std::string> device;
    std::optional<std::string> check;
    bool json = false;

    // What to compile.
    std::vector<std::string> files;
    /// What each of `files` is linked with.
    std::vector<std::string> linked;
    BuildOptions build;
    std::optional<std::string> target;
    std::optional<std::string> emit;

    // kiln run and kiln tune.
    std::string kernel;
    std::optional<std::string> global;
    std::optional<std::string> grid;
    std::optional<std::string> local;
    std::optional<std::string> offset;
    std::size_t shared_memory = 0;
    std::vector<std::string> arguments;
    std::vector<std::string> print;
    std::vector<std::string> save;
    bool watch = false;
    std::size_t repeat = 0;

    // kiln tune.
    std::vector<std::string> try_defines;
    std::vector<std::string> try_locals;
    std::optional<std::string> per_item;
    bool round_up = false;
    std::optional<double> tolerance;
    bool again = false;

    // kiln wrap and kiln bundle.
    std::optional<std::string> output;
    std::optional<std::string> depfile;
    std::optional<std::string> class_name;
    std::optional<std::string> name_space;
    std::vector<std::string> targets;
    bool with_sources = false;
    std::optional<std::string> list;

    Source source_of(const std::string& file) const {
        std::vector<Source> all(linked.begin(), linked.end());
        all.emplace(all.begin(), file);
        return Source::link(all);
    }
};

/// The configuration, with --config, --device and --check applied. Throws ConfigError.
Config load_config(const Options& options);

/// Gives an exit status instead if it has printed the help or an error.
std::variant<Options, int> parse_command_line(int argc, char** argv);

} // namespace kiln::cli
