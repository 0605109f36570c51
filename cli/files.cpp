#include "files.hpp"

#include "options.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void fail(const char* action, const fs::path& path) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            std::string(action) + " '" + path.string() + "'");
}

bool write_all(const fs::path& path, std::string_view bytes) {
    File file(std::fopen(path.c_str(), "wb"));
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fclose(file.release()) == 0;
}

} // namespace

std::string read_file(const fs::path& path) {
    const File file(std::fopen(path.c_str(), "rb"));
    std::string bytes;
    std::array<char, 65536> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        fail("can't read", path);
    }
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(path, ignored);
    if (fs::exists(existing) && !fs::is_regular_file(existing)) {
        // A pipe or a device can't be replaced.
        if (!write_all(path, bytes)) {
            fail("can't write", path);
        }
        return;
    }
    const fs::path real = fs::exists(existing) ? fs::canonical(path) : path;
    const fs::path temporary = real.string() + ".tmp" + std::to_string(::getpid());
    const bool written = write_all(temporary, bytes);
    if (written && fs::exists(existing)) {
        fs::permissions(temporary, existing.permissions(), ignored);
    }
    if (!written || std::rename(temporary.c_str(), real.c_str()) != 0) {
        const int cause = errno;
        fs::remove(temporary, ignored);
        errno = cause;
        fail("can't write", path);
    }
}

void require_other_files(const fs::path& output, const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
        if (std::error_code ignored; fs::equivalent(output, source, ignored)) {
            throw UsageError("the output would replace the source '" + source + "'");
        }
    }
}

void require_other_files(const Options& options, const std::vector<std::string>& sources) {
    for (const std::optional<std::string>& output : {options.output, options.depfile}) {
        if (output) {
            require_other_files(*output, sources);
        }
    }
}

void write_depfile(const fs::path& path, const std::string& output,
                   const std::vector<std::string>& inputs) {
    const auto escaped = [](const fs::path& file) {
        std::string text;
        for (const char c : fs::absolute(file).string()) {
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
