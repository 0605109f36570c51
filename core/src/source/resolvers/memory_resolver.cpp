#include <kiln/resolvers.hpp>

#include <map>
#include <mutex>

namespace kiln {

struct MemoryResolver::Files {
    std::mutex mutex;
    std::map<std::string, std::string, std::less<>> texts;
};

MemoryResolver::MemoryResolver(
    std::initializer_list<std::pair<std::string_view, std::string_view>> files)
    : files_(std::make_unique<Files>()) {
    for (const auto& [name, text] : files) {
        set(name, std::string(text));
    }
}

MemoryResolver::~MemoryResolver() = default;

void MemoryResolver::set(std::string_view name, std::string text) {
    const std::lock_guard lock(files_->mutex);
    files_->texts[join("", name)] = std::move(text);
}

void MemoryResolver::erase(std::string_view name) {
    const std::lock_guard lock(files_->mutex);
    files_->texts.erase(join("", name));
}

void MemoryResolver::find(std::string_view name, SourceLookup& lookup) const {
    const std::lock_guard lock(files_->mutex);
    if (const auto found = files_->texts.find(name); found != files_->texts.end()) {
        lookup.found(found->second);
    } else {
        lookup.location = std::string(name) + " (in memory)";
    }
}

} // namespace kiln
