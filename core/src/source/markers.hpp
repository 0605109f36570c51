#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// The preprocessor text through which Kiln and the device's compiler talk. Only that compiler
/// knows which lines it reaches and what its macros hold, so Kiln plants a numbered marker at each
/// place in doubt. Reaching one stops the compile, and the log tells which it was.
namespace kiln::detail::markers {

/// What a compiler calls a file at `location`, given `line_mark`.
std::string label(std::string_view location);
/// A whole `#line` line.
std::string line_mark(std::size_t line, std::string_view location);

/// A directive, or a part of an `#if`, that stops the compiler if it is reached.
std::string stop_directive(std::size_t site);
std::string stop_expression(std::size_t site);

/// A header that does `actions[n]` the n-th time it is included. Once they are used up, it makes
/// the compiler print what `operand` expands to, and stop.
std::string sequence_header(std::size_t site, std::span<const std::string> actions,
                            std::string_view operand);

/// A header that does `action`, unless it is already open `depth` times: then it stops.
std::string recursion_header(std::size_t site, std::string_view action, std::size_t depth,
                             std::string_view line_mark);

struct Reached {
    std::size_t site;
    /// What a sequence header printed.
    std::optional<std::string> expansion;
};

/// The marker that a failed compile reached, if any.
std::optional<Reached> find_reached(std::string_view log);

/// Whether a message of the compiler is about a marker, and so means nothing to the user.
bool is_about_marker(std::string_view message);

} // namespace kiln::detail::markers
