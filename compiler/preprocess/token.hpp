#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace clc {

/// A place in the user's source, as the `#line` marks tell it.
struct Location {
    /// An index into `Tokens::files`.
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

struct Token {
    enum class Kind : std::uint8_t {
        end,
        identifier,
        number,
        character,
        string,
        punctuator,
        pragma,
        newline,  ///< Only inside the preprocessor.
        unclosed, ///< A comment or a literal that has no end. Only inside the preprocessor.
    };

    Kind kind = Kind::end;
    /// For a pragma, all that follows `#pragma`, with one blank wherever there were any.
    std::string text{};
    /// A token that comes from a macro has the location where the macro was used.
    Location location{};
};

/// The text of the pragma that stands between the files of a linked program. What follows it has
/// macros, types and `static` names of its own.
inline constexpr std::string_view link_pragma = "kiln link";

/// A preprocessed program.
struct Tokens {
    /// The last one is of kind `end`.
    std::vector<Token> list;
    /// The names that Location::file indexes.
    std::vector<std::string> files;
};

/// A mistake in the source, or something that the compiler doesn't support. Warnings have this type
/// too.
class Error : public std::runtime_error {
public:
    Error(Location where, const std::string& message)
        : std::runtime_error(message), location(where) {}

    Location location;
};

} // namespace clc
