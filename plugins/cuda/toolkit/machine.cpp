#include "cuda/toolkit/machine.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

namespace kiln::cuda {
namespace {

class ThisMachine final : public Machine {
public:
    bool is_windows() const override { return false; }

    std::string variable(const std::string& name) const override {
        const char* const value = std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe)
        return value != nullptr ? value : "";
    }

    // A folder of system libraries has thousands of names, so no path is made of each.
    std::vector<std::string> list(const std::string& folder,
                                  std::string_view prefix) const override {
        std::vector<std::string> names;
        const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
        // NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this thread's own
        while (const dirent* const entry = stream ? ::readdir(stream.get()) : nullptr) {
            if (const std::string_view name = entry->d_name;
                name.starts_with(prefix) && name[0] != '.') {
                names.emplace_back(name);
            }
        }
        return names;
    }

    std::optional<std::string> real_path(const std::string& path) const override {
        // Most paths aren't there, which takes one call to learn instead of one per folder.
        if (::access(path.c_str(), F_OK) != 0) {
            return std::nullopt;
        }
        std::error_code failed;
        std::string real = std::filesystem::canonical(path, failed);
        return failed ? std::nullopt : std::optional(std::move(real));
    }

    std::string read(const std::string& file, std::size_t limit) const override {
        std::error_code failed;
        const std::uintmax_t size = std::filesystem::file_size(file, failed);
        std::string bytes(failed ? 0 : std::min<std::size_t>(size, limit), '\0');
        std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
        return bytes;
    }
};

} // namespace

const Machine& this_machine() {
    static const auto* const never_destroyed = new ThisMachine;
    return *never_destroyed;
}

} // namespace kiln::cuda
