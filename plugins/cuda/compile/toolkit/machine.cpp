#include "cuda/compile/toolkit/machine.hpp"

#include "base/files/file.hpp"
#include "base/files/folders.hpp"
#include "base/files/paths.hpp"
#include "base/libraries/library.hpp"
#include "base/libraries/library_folders.hpp"
#include "base/machine/system.hpp"
#include "base/processes/environment.hpp"

#include <system_error>

namespace kiln::cuda {
namespace {

class ThisMachine final : public Machine {
public:
    bool is_windows() const override { return base::this_system == base::System::windows; }

    std::string variable(const std::string& name) const override {
        return base::environment(name).value_or("");
    }

    std::vector<std::string> variable_names() const override { return base::environment_names(); }

    std::string own_folder() const override {
        static constexpr char in_this_library = 0;
        return parent_of(real_path(base::library_at(&in_this_library).string()).value_or(""));
    }

    std::vector<std::string> library_folders() const override {
        std::vector<std::string> folders;
        for (const std::filesystem::path& folder : base::system_library_folders()) {
            folders.push_back(base::with_slashes(folder.string()));
        }
        return folders;
    }

    std::vector<std::string> list(const std::string& folder,
                                  std::string_view prefix) const override {
        return base::names_in(folder, prefix);
    }

    std::optional<std::string> real_path(const std::string& path) const override {
        const std::optional<std::filesystem::path> real = base::real_path(path);
        return real ? std::optional(base::with_slashes(real->string())) : std::nullopt;
    }

    std::string read(const std::string& file, std::size_t limit) const override try {
        std::string bytes = base::File(file, base::File::Use::read_at_once).read(limit);
        bytes.resize(std::min(bytes.size(), limit));
        return bytes;
    } catch (const std::system_error&) {
        return {};
    }
};

} // namespace

const Machine& this_machine() {
    static const auto* const never_destroyed = new ThisMachine;
    return *never_destroyed;
}

} // namespace kiln::cuda
