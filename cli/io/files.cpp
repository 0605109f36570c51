#include "cli/io/files.hpp"

#include "base/files/file.hpp"
#include "base/files/paths.hpp"
#include "base/files/replace_file.hpp"
#include "cli/options.hpp"

#include <system_error>

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* action, const fs::path& path, const std::system_error& cause) {
    throw std::system_error(cause.code(), std::string(action) + " '" + path.string() + "'");
}

} // namespace

std::string read_file(const fs::path& path) try {
    return base::File(path, base::File::Use::read).read();
} catch (const std::system_error& error) {
    fail("can't read", path, error);
}

void write_file(const fs::path& path, std::string_view bytes) try {
    base::write_user_file(path, bytes);
} catch (const std::system_error& error) {
    fail("can't write", path, error);
}

void refuse_to_overwrite(const fs::path& output, const std::vector<std::string>& sources) {
    const std::optional<base::FileStatus> replaced = base::status_of(output, base::Links::follow);
    for (const std::string& source : sources) {
        const std::optional<base::FileStatus> status = base::status_of(source, base::Links::follow);
        if (replaced && status && status->kind != base::FileStatus::Kind::other &&
            status->identity == replaced->identity) {
            throw UsageError("the output would replace the source '" + source + "'");
        }
    }
}

void refuse_to_overwrite(const Options& options, const std::vector<std::string>& sources) {
    for (const std::optional<std::string>& output : {options.output, options.depfile}) {
        if (output) {
            refuse_to_overwrite(*output, sources);
        }
    }
}

void write_depfile(const fs::path& path, const std::string& output,
                   const std::vector<std::string>& inputs) {
    // Make's escapes: a backslash before a space or a '#', and '$' twice.
    const auto escaped = [](const fs::path& file) {
        std::string text;
        for (const char c : base::with_slashes(base::absolute_path(file).string())) {
            text += c == ' ' || c == '#' ? "\\" : "";
            text.append(c == '$' ? 2 : 1, c);
        }
        return text;
    };
    std::string rule = escaped(output) + ':';
    for (const std::string& input : inputs) {
        if (std::error_code ignored; fs::is_regular_file(input, ignored)) {
            rule += " \\\n  " + escaped(input);
        }
    }
    write_file(path, rule + '\n');
}

} // namespace kiln::cli
