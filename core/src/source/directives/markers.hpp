#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// A marker is a line that stops the compiler, with a number in its message, if it is reached.
///
/// Which lines of a program count depends on the device's macros, so a header that is missing is
/// not yet an error. Its place, called a *site*, gets a marker:
///
///     #ifdef __AMD__                     #ifdef __AMD__
///     #include "missing.h"       ->      #include "kiln_stop_3_"
///     #endif                             #endif
///
/// If the compile then fails with "kiln_stop_3_" in its log, the user gets the error that was
/// prepared for site 3. For `#include MACRO` the marker also prints the macro's value, so that the
/// header can be found for a second try. The plugin interface has no other way for a compiler to
/// ask for a file.
namespace kiln::detail::markers {

/// The name that a compiler's messages have for the file at `location`, after its `line_mark`.
std::string label(std::string_view location);
/// The `#line` directive, with its line break, that gives what follows this place.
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
