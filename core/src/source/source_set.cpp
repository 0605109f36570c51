#include "source/source_set.hpp"

#include "base/files/paths.hpp"
#include "base/text/words.hpp"
#include "errors/raise.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

std::optional<Language> language_of(std::string_view name) {
    const std::string extension =
        base::lower_case(name.substr(std::min(name.rfind('.'), name.size())));
    if (extension == ".cl" || extension == ".c") {
        return Language::opencl_c;
    }
    return extension == ".cu" ? std::optional(Language::cuda_cpp) : std::nullopt;
}

const SourceFile& require_usable(const SearchResult& result) {
    if (result.file == nullptr) {
        throw_error(result.code, result.failure);
    }
    return *result.file;
}

/// A name that can't lead out of the compiler's own folders.
bool stays_below(const std::string& name) {
    const std::filesystem::path path(name);
    return base::root_length(name) == 0 && std::ranges::find(path, "..") == path.end();
}

template <class Extension> Extension* extension_of_compiler(plugin::Compiler* compiler) {
    return compiler != nullptr ? static_cast<Extension*>(compiler->extension(Extension::name))
                               : nullptr;
}

} // namespace

std::vector<std::string> names_to_try(const std::string& name, Language preferred) {
    if (language_of(name)) {
        return {name};
    }
    std::vector<std::string> names{name + ".cl", name + ".c"};
    names.insert(preferred == Language::cuda_cpp ? names.begin() : names.end(), name + ".cu");
    // A header may be joined to a source. A file with no extension may be the program itself.
    if (std::filesystem::path(name).has_extension()) {
        names.insert(names.begin(), name);
    }
    return names;
}

SourceSet::SourceSet(SearchPlaces places, const Source& source, plugin::Compiler* compiler,
                     Language native_language)
    : search_(std::move(places)), compiler_(compiler), snapshot_(source.snapshot()),
      part_count_(source.parts().size()) {
    for (const auto& [name, text, identity] :
         snapshot_ ? std::span(snapshot_->files) : std::span<const Snapshot::File>()) {
        adopted_.push_back(&require_usable(search_.adopt(name, text, identity)));
    }
    for (const auto& [from, name, angled, file] :
         snapshot_ ? std::span(snapshot_->includes) : std::span<const Snapshot::Include>()) {
        adopted_includes_.try_emplace({adopted_[from], name, angled}, adopted_[file]);
    }
    std::optional<Language> language;
    std::vector<const SourceFile*> parts;
    for (const Source::Part& part : source.parts()) {
        const SourceFile& file = snapshot_ ? *adopted_[parts.size()]
                                           : find_part(part, language.value_or(native_language));
        const std::optional<Language> own = language_of(file.name);
        if (own && language && own != language) {
            raise(ErrorCode::source_unreadable, "can't join '{}' to sources in the other language",
                  file.location);
        }
        language = own ? own : language;
        parts.push_back(&file);
    }
    if (parts.empty()) {
        raise(ErrorCode::source_not_found, "there is nothing to build: no sources were joined");
    }
    if (!language) {
        raise(ErrorCode::source_unreadable,
              "can't tell the language of '{}': name it .cl for OpenCL C, or .cu for CUDA C++",
              parts.front()->location);
    }
    language_ = *language;
    restart(parts);
    if (language_ == Language::cuda_cpp && is_linked()) {
        raise(ErrorCode::invalid_argument,
              "can't link '{}': only OpenCL C is linked. Use Source::join",
              parts.front()->location);
    }
}

bool SourceSet::is_linked() const {
    for (std::size_t part = 0; part < part_count_; ++part) {
        if (is_link(part)) {
            return true;
        }
    }
    return false;
}

const SourceFile& SourceSet::find_part(const Source::Part& part, Language preferred) {
    if (part.text) {
        return require_usable(search_.adopt(part.name, *part.text));
    }
    if (part.name.empty() || part.name.find('\0') != std::string::npos) {
        raise(ErrorCode::source_not_found, "a source's name can't be empty or hold a NUL");
    }
    if (part.name.find_first_of("\n{") != std::string::npos && !language_of(part.name)) {
        raise(ErrorCode::source_not_found,
              "a source's name was expected, but this looks like its text; use Source::from_text");
    }
    std::vector<std::string> searched;
    for (const std::string& name : names_to_try(part.name, preferred)) {
        const SearchResult result = search_.find_source(name);
        if (result.file != nullptr || !result.failure.empty()) {
            return require_usable(result);
        }
        searched.insert(searched.end(), result.searched.begin(), result.searched.end());
    }
    raise(ErrorCode::source_not_found,
          "source '{}' was not found; searched: {}. Check the name and 'search_paths'", part.name,
          searched.empty() ? "nowhere, since the build has no resolver" : base::join(searched));
}

void SourceSet::restart(const std::vector<const SourceFile*>& parts) {
    files_.clear();
    by_address_.clear();
    by_identity_.clear();
    trail_.clear();
    includes_.clear();
    record_ = {};
    record_.number(language_).number(parts.size());
    for (const SourceFile* part : parts) {
        add_file(*part);
    }
}

std::size_t SourceSet::add_file(const SourceFile& file) {
    const std::size_t index = files_.size();
    std::size_t original = by_address_.emplace(&file, index).first->second;
    if (!file.identity.empty()) {
        original = by_identity_.emplace(file.identity, original).first->second;
    }
    files_.push_back({&file, original});
    record_.text(base::comparable_path(file.location)).digest(file.digest).number(original);
    return index;
}

std::vector<std::string> SourceSet::dependencies() const {
    std::vector<std::string> locations;
    for (std::size_t index = 0; index < files_.size(); ++index) {
        if (original(index) == index && file(index).resolver != nullptr) {
            locations.push_back(file(index).location);
        }
    }
    return locations;
}

Answer SourceSet::ask(const Lookup& lookup) {
    trail_.push_back(lookup);
    record_.number(lookup.includer).text(lookup.name).number(lookup.angled);
    Answer result = answer(lookup);
    record_.number(result.kind).number(result.file);
    if (result.kind == Answer::Kind::found) {
        includes_.push_back({lookup.includer, lookup.name, lookup.angled, result.file});
    }
    return result;
}

void SourceSet::add_input(const CompilerInput& input) {
    trail_.push_back({Lookup::by_compiler, input.name});
    record_.number(Lookup::by_compiler).text(input.name).text(input.stamp);
}

SearchResult SourceSet::search(const Lookup& lookup) {
    const SourceFile& includer = file(lookup.includer);
    if (!snapshot_) {
        return search_.find_header(includer, lookup.name, lookup.angled);
    }
    if (const auto found = adopted_includes_.find({&includer, lookup.name, lookup.angled});
        found != adopted_includes_.end()) {
        return {.file = found->second};
    }
    return {.searched = {"the files that were packed with the program"}};
}

Answer SourceSet::answer(const Lookup& lookup) {
    const SearchResult result = search(lookup);
    if (result.file != nullptr) {
        const auto known = by_address_.find(result.file);
        return {Answer::Kind::found,
                known != by_address_.end() ? known->second : add_file(*result.file)};
    }
    if (!result.failure.empty()) {
        return {.kind = Answer::Kind::failed, .message = result.failure};
    }
    if (compiler_ != nullptr && stays_below(lookup.name)) {
        if (const std::string stamp = compiler_->find_header(language_, lookup.name);
            !stamp.empty()) {
            record_.text(stamp);
            return {Answer::Kind::compiler_has_it};
        }
    }
    return {.kind = Answer::Kind::missing, .message = missing_header_error(lookup, result)};
}

std::string SourceSet::missing_header_error(const Lookup& lookup,
                                            const SearchResult& result) const {
    if (auto* const adviser = extension_of_compiler<plugin::HeaderAdvice>(compiler_)) {
        if (std::string advice = adviser->advice_on(language_, lookup.name); !advice.empty()) {
            return advice;
        }
    }
    return fmt::format("header '{}' was not found; searched: {}. Add its folder to the include "
                       "roots",
                       lookup.name, base::join(result.searched));
}

base::Digest SourceSet::content_digest() const {
    base::ByteWriter out;
    out.number(language_).number(part_count_);
    out.list(files_,
             [&](const Entry& entry) { out.digest(entry.source->digest).number(entry.original); });
    out.list(includes_, [&](const Snapshot::Include& include) {
        out.number(include.from).text(include.name).number(include.angled).number(include.file);
    });
    return out.digest();
}

Snapshot SourceSet::snapshot() const {
    Snapshot result{.includes = includes_, .parts = part_count_};
    for (const auto& [source, original] : files_) {
        const bool is_alias = original != result.files.size();
        // A part's name gives the language, and a resolver's location for it may not.
        const bool needs_name = result.files.size() < part_count_ &&
                                language_of(source->location) != language_of(source->name);
        result.files.push_back({needs_name ? source->name : source->location, source->text});
        if (is_alias) {
            result.files.back().identity = result.files[original].identity =
                std::to_string(original);
        }
    }
    return result;
}

void SourceSet::replay(const std::vector<Lookup>& trail) {
    std::vector<const SourceFile*> parts;
    parts.reserve(part_count_);
    for (std::size_t index = 0; index < part_count_; ++index) {
        parts.push_back(&file(index));
    }
    restart(parts);
    auto* const stamps = extension_of_compiler<plugin::InputStamps>(compiler_);
    for (const Lookup& lookup : trail) {
        if (lookup.is_input() && stamps != nullptr) {
            add_input({lookup.name, stamps->stamp_of(lookup.name)});
        } else if (lookup.includer < files_.size()) {
            ask(lookup);
        } else {
            break;
        }
    }
}

} // namespace kiln::detail
