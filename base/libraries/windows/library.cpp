#include "base/libraries/library.hpp"
#include <algorithm>

#include "base/files/folders.hpp"
#include "base/files/paths.hpp"
#include "base/libraries/library_folders.hpp"
#include "base/libraries/windows/module.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

namespace base {
namespace {

/// The system's own search would include the working directory, so this one takes its place.
std::optional<std::filesystem::path> locate_library(const std::filesystem::path& file) {
    if (file.has_parent_path()) {
        return real_path(file);
    }
    std::vector<std::filesystem::path> folders = system_library_folders();
    std::ranges::copy_if(environment_paths("PATH"), std::back_inserter(folders), is_absolute);
    for (const std::filesystem::path& folder : folders) {
        if (real_path(folder / file)) {
            return folder / file;
        }
    }
    return std::nullopt;
}

} // namespace

struct Library::Loaded {
    HMODULE module = nullptr;
};

Library::Library(const std::filesystem::path& file, Binding /*binding*/)
    : library_(std::make_shared<Loaded>()) {
    const std::optional<std::filesystem::path> found = locate_library(file);
    if (!found) {
        throw LibraryError(file.string() + " was not found");
    }
    library_->module = load_module(*found);
}

void* Library::find(const char* symbol) const {
    return reinterpret_cast<void*>(::GetProcAddress(library_->module, symbol));
}

std::filesystem::path library_at(const void* address) {
    HMODULE module = nullptr;
    const bool is_found = address != nullptr &&
                          ::GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                                   GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                               static_cast<const wchar_t*>(address), &module) != 0;
    return is_found ? file_of_module(module) : std::filesystem::path();
}

bool is_library_name(const std::filesystem::path& file) {
    return lower_case(file.extension().string()) == ".dll";
}

std::vector<std::filesystem::path> system_library_folders() {
    return {file_of_module(nullptr).parent_path(), filled_text(::GetSystemDirectoryW)};
}

bool library_is_installed(const std::filesystem::path& file) {
    return locate_library(file).has_value();
}

} // namespace base
