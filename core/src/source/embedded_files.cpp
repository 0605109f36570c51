#include "source/embedded_files.hpp"

#include <kiln/resolvers.hpp>

#include <map>
#include <mutex>

namespace kiln {
namespace {

class EmbeddedResolver final : public SourceResolver {
public:
    void add(std::span<const EmbeddedFiles::File> files) {
        const std::lock_guard lock(mutex_);
        for (const EmbeddedFiles::File& file : files) {
            files_.emplace(file.name, &file);
        }
    }

    void remove(std::span<const EmbeddedFiles::File> files) {
        const std::lock_guard lock(mutex_);
        for (const EmbeddedFiles::File& file : files) {
            auto entry = files_.lower_bound(file.name);
            while (entry->second != &file) {
                ++entry;
            }
            files_.erase(entry);
        }
    }

    bool empty() const {
        const std::lock_guard lock(mutex_);
        return files_.empty();
    }

    std::map<std::string, std::string> ending_in(std::string_view extension) const {
        const std::lock_guard lock(mutex_);
        std::map<std::string, std::string> found;
        for (const auto& [name, file] : files_) {
            if (name.ends_with(extension)) {
                found.emplace(name, file->text);
            }
        }
        return found;
    }

    void find(std::string_view name, SourceLookup& lookup) const override {
        const std::lock_guard lock(mutex_);
        const auto first = files_.lower_bound(name);
        if (first != files_.end() && first->first == name) {
            lookup.found(std::string(first->second->text));
        } else {
            lookup.location = std::string(name) + " (embedded)";
        }
    }

private:
    mutable std::mutex mutex_;
    std::multimap<std::string_view, const EmbeddedFiles::File*> files_;
};

const std::shared_ptr<EmbeddedResolver>& registry() {
    static const auto* const never_destroyed = new auto(std::make_shared<EmbeddedResolver>());
    return *never_destroyed;
}

} // namespace

std::map<std::string, std::string> detail::embedded_files_ending_in(std::string_view extension) {
    return registry()->ending_in(extension);
}

EmbeddedFiles::EmbeddedFiles(std::span<const File> files) : files_(files) {
    registry()->add(files);
}

EmbeddedFiles::~EmbeddedFiles() { registry()->remove(files_); }

std::shared_ptr<const SourceResolver> EmbeddedFiles::resolver() {
    return registry()->empty() ? nullptr : registry();
}

} // namespace kiln
