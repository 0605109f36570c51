// The files that kiln_embed compiles into an application. Each target's EmbeddedFiles object adds
// itself to one registry for the process, which serves as a resolver.
#include "source/resolvers/embedded_files.hpp"

#include <kiln/resolvers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace kiln {
namespace {

/// The files of all parts of a program, under one set of names. A build doesn't say which part
/// asks, so a name that two parts give to different texts can't be answered.
class EmbeddedResolver final : public SourceResolver {
public:
    void add(const EmbeddedFiles* holder, std::span<const EmbeddedFiles::File> files,
             std::string_view owner) {
        const std::lock_guard lock(mutex_);
        for (const EmbeddedFiles::File& file : files) {
            std::vector<Copy>& copies = files_[std::string(file.name)];
            if (copies.empty() || copies.back().holder != holder) {
                copies.push_back({holder, std::string(owner), file.text});
            }
        }
    }

    void remove(const EmbeddedFiles* holder) {
        const std::lock_guard lock(mutex_);
        for (auto& [name, copies] : files_) {
            std::erase_if(copies, [&](const Copy& copy) { return copy.holder == holder; });
        }
        std::erase_if(files_, [](const auto& file) { return file.second.empty(); });
    }

    bool empty() const {
        const std::lock_guard lock(mutex_);
        return files_.empty();
    }

    std::vector<detail::EmbeddedFile> ending_in(std::string_view extension) const {
        const std::lock_guard lock(mutex_);
        std::vector<detail::EmbeddedFile> found;
        for (const auto& [name, copies] : files_) {
            if (!name.ends_with(extension)) {
                continue;
            }
            for (const Copy& copy : copies) {
                if (&copy == &copies.front() || copy.text != copies.front().text) {
                    found.push_back({name, copy.owner, std::string(copy.text)});
                }
            }
        }
        return found;
    }

    void find(std::string_view name, SourceLookup& lookup) const override {
        const std::lock_guard lock(mutex_);
        const auto found = files_.find(name);
        if (found == files_.end()) {
            lookup.location = std::string(name) + " (embedded)";
            return;
        }
        const Copy& first = found->second.front();
        const auto rival = std::ranges::find_if(
            found->second, [&](const Copy& copy) { return copy.text != first.text; });
        if (rival == found->second.end()) {
            lookup.found(std::string(first.text));
        } else {
            lookup.failed(fmt::format("{} and {} embed different files of this name; rename one, "
                                      "or give its kiln_embed a PREFIX",
                                      first.owner, rival->owner));
        }
    }

private:
    struct Copy {
        const EmbeddedFiles* holder;
        std::string owner;
        std::string_view text;
    };

    mutable std::mutex mutex_;
    std::map<std::string, std::vector<Copy>, std::less<>> files_;
};

const std::shared_ptr<EmbeddedResolver>& registry() {
    static const auto* const never_destroyed = new auto(std::make_shared<EmbeddedResolver>());
    return *never_destroyed;
}

} // namespace

std::vector<detail::EmbeddedFile> detail::embedded_files_ending_in(std::string_view extension) {
    return registry()->ending_in(extension);
}

EmbeddedFiles::EmbeddedFiles(std::span<const File> files)
    : EmbeddedFiles(files, "an unnamed kiln::EmbeddedFiles") {}

EmbeddedFiles::EmbeddedFiles(std::span<const File> files, std::string_view owner) : files_(files) {
    registry()->add(this, files_, owner);
}

EmbeddedFiles::~EmbeddedFiles() { registry()->remove(this); }

std::shared_ptr<const SourceResolver> EmbeddedFiles::resolver() {
    return registry()->empty() ? nullptr : registry();
}

} // namespace kiln
