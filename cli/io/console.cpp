#include "cli/io/console.hpp"

#include "base/processes/environment.hpp"
#include "base/processes/this_process.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

bool use_colour() { return has_terminal() && !base::environment("NO_COLOR"); }

void print_with_indent(const nlohmann::ordered_json& json, int indent) {
    // A source line or a file's name need not be valid UTF-8.
    constexpr auto on_invalid_text = nlohmann::ordered_json::error_handler_t::replace;
    fmt::print("{}\n", json.dump(indent, ' ', /*ensure_ascii=*/false, on_invalid_text));
}

} // namespace

bool has_terminal() { return base::stderr_is_terminal() && base::environment("TERM") != "dumb"; }

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", to_string(diagnostic, use_colour()));
    }
}

void print_error(const std::exception& error) {
    if (const auto* const compile_error = dynamic_cast<const CompileError*>(&error)) {
        print_diagnostics(compile_error->diagnostics());
    } else if (dynamic_cast<const CheckError*>(&error) != nullptr) {
        fmt::print(stderr, "{}\n", error.what());
    } else {
        fmt::print(stderr, "kiln: {}\n",
                   to_string(Diagnostic{.message = error.what()}, use_colour()));
    }
}

void print_json(const nlohmann::ordered_json& json) { print_with_indent(json, 2); }

void print_json_line(const nlohmann::ordered_json& json) {
    constexpr int no_line_breaks = -1;
    print_with_indent(json, no_line_breaks);
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
    // One long value must not push the next column off the screen for all rows.
    constexpr std::size_t widest = 48;
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::min(std::max(widths[column], row[column].size()), widest);
        }
    }
    for (const auto& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            fmt::print("{:<{}}  ", row[column], widths[column]);
        }
        fmt::print("{}\n", row.back());
    }
}

std::string readable_size(std::uint64_t bytes) {
    auto size = static_cast<double>(bytes);
    std::string text = fmt::format("{} bytes", bytes);
    for (const char* unit : {"KiB", "MiB", "GiB", "TiB"}) {
        if (size >= 1024) {
            size /= 1024;
            text = fmt::format("{:.1f} {}", size, unit);
        }
    }
    return text;
}

} // namespace kiln::cli
