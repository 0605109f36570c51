#include "base/libraries/library_image.hpp"

#include "base/files/temporary_folder.hpp"
#include "base/libraries/windows/module.hpp"

namespace base {

struct LibraryImage::Loaded {
    TemporaryFolder folder;
    HMODULE module = nullptr;
};

LibraryImage::LibraryImage(std::string_view bytes) : loaded_(std::make_unique<Loaded>()) {
    const std::filesystem::path path = loaded_->folder.path() / "program.dll";
    File file(path, File::Use::create);
    file.write(bytes);
    file.close();
    loaded_->module = load_module(path);
}

LibraryImage::~LibraryImage() { ::FreeLibrary(loaded_->module); }

void* LibraryImage::find(const std::string& symbol) const {
    return reinterpret_cast<void*>(::GetProcAddress(loaded_->module, symbol.c_str()));
}

} // namespace base
