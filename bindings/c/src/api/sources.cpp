#include <kiln/c/sources.h>

#include "boundary/callback.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

#include <cstring>

namespace kiln::c {
namespace {

class CallbackResolver final : public SourceResolver {
public:
    CallbackResolver(kiln_find_callback callback, std::shared_ptr<void> user_data)
        : callback_(callback), user_data_(std::move(user_data)) {}

    /// The callback answers into a copy behind a handle, so one that it keeps for later is
    /// harmless.
    void find(std::string_view name, SourceLookup& lookup) const override {
        const std::unique_ptr<kiln_lookup_handle, kiln_status (*)(kiln_handle)> handle(
            make<kiln_lookup>(lookup), kiln_release);
        const Use answer = use(handle.get(), "lookup");
        call_back(
            [&] { return callback_(user_data_.get(), std::string(name).c_str(), handle.get()); });
        answer->with([&](SourceLookup& given) { lookup = std::move(given); });
    }

private:
    kiln_find_callback callback_;
    std::shared_ptr<void> user_data_;
};

std::vector<Source> sources_of(const kiln_source* parts, std::size_t count) {
    std::vector<Source> sources;
    for (kiln_source part : list_of(parts, count, "parts")) {
        sources.push_back(*use(part, "parts"));
    }
    return sources;
}

template <class Number> Define define_from(const void* value) {
    Number number{};
    std::memcpy(&number, &required(static_cast<const std::byte*>(value), "value"), sizeof number);
    return number;
}

Define define_of(kiln_type type, const void* value) {
    switch (type) {
    case KILN_INT32:
        return define_from<std::int32_t>(value);
    case KILN_UINT32:
        return define_from<std::uint32_t>(value);
    case KILN_INT64:
        return define_from<std::int64_t>(value);
    case KILN_UINT64:
        return define_from<std::uint64_t>(value);
    case KILN_FLOAT32:
        return define_from<float>(value);
    case KILN_FLOAT64:
        return define_from<double>(value);
    default:
        reject("type", "is " + to_string(type_of(type, "type")) + ", which has no literals");
    }
}

void set_flag(BuildOptions& options, kiln_build_flag flag, bool is_on) {
    constexpr std::array members{
        &BuildOptions::fast_math,      &BuildOptions::debug,
        &BuildOptions::line_info,      &BuildOptions::warnings_as_errors,
        &BuildOptions::no_warnings,    &BuildOptions::single_precision_constants,
        &BuildOptions::uniform_groups, &BuildOptions::flush_denormals};
    static_assert(members.size() == KILN_BUILD_SELF_CONTAINED);
    if (flag == KILN_BUILD_SELF_CONTAINED) {
        options.self_contained = is_on;
    } else {
        options.*members.at(choice_of(flag, members.size() - 1, "flag")) = is_on;
    }
}

} // namespace
} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_source_from_file(const char* name, kiln_source* source) {
    return guarded(__func__, [&] {
        output(source, "source");
        *source = make<kiln_source>(path_of(name, "name"));
    });
}

kiln_status kiln_source_from_text(const char* text, const char* name, kiln_source* source) {
    return guarded(__func__, [&] {
        output(source, "source");
        *source = make<kiln_source>(
            kiln::Source::from_text(text_of(text, "text"), name != nullptr ? name : "source.cl"));
    });
}

kiln_status kiln_source_join(const kiln_source* parts, size_t count, kiln_source* source) {
    return guarded(__func__, [&] {
        output(source, "source");
        *source = make<kiln_source>(kiln::Source::join(sources_of(parts, count)));
    });
}

kiln_status kiln_source_link(const kiln_source* parts, size_t count, kiln_source* source) {
    return guarded(__func__, [&] {
        output(source, "source");
        *source = make<kiln_source>(kiln::Source::link(sources_of(parts, count)));
    });
}

kiln_status kiln_lookup_found(kiln_lookup lookup, const char* text, size_t size) {
    return guarded(__func__, [&] {
        use(lookup, "lookup")->with([&](kiln::SourceLookup& it) {
            it.found({text, text + size_in_bytes(text, size, 1, "text")});
        });
    });
}

kiln_status kiln_lookup_failed(kiln_lookup lookup, const char* reason) {
    return guarded(__func__, [&] {
        use(lookup, "lookup")->with([&](kiln::SourceLookup& it) {
            it.failed(text_of(reason, "reason"));
        });
    });
}

kiln_status kiln_lookup_set_location(kiln_lookup lookup, const char* location,
                                     const char* identity) {
    return guarded(__func__, [&] {
        use(lookup, "lookup")->with([&](kiln::SourceLookup& it) {
            it.location = location != nullptr ? location : "";
            it.identity = identity != nullptr ? identity : "";
        });
    });
}

kiln_status kiln_resolver_create(kiln_find_callback find, void* user_data,
                                 kiln_destroy_callback destroy, kiln_resolver* resolver) {
    return guarded(__func__, [&] {
        const std::shared_ptr<void> data = own_user_data(user_data, destroy);
        output(resolver, "resolver");
        *resolver =
            make<kiln_resolver>(std::make_shared<CallbackResolver>(required(find, "find"), data));
    });
}

kiln_status kiln_resolver_from_folder(const char* folder, kiln_resolver* resolver) {
    return guarded(__func__, [&] {
        output(resolver, "resolver");
        *resolver =
            make<kiln_resolver>(std::make_shared<kiln::FolderResolver>(path_of(folder, "folder")));
    });
}

kiln_status kiln_options_create(const char* text, kiln_options* options) {
    return guarded(__func__, [&] {
        output(options, "options");
        *options = make<kiln_options>(kiln::BuildOptions::parse(text != nullptr ? text : ""));
    });
}

kiln_status kiln_options_define(kiln_options options, const char* name, const char* text) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            it.defines[text_of(name, "name")] =
                text != nullptr ? kiln::Define(text) : kiln::Define();
        });
    });
}

kiln_status kiln_options_define_number(kiln_options options, const char* name, kiln_type type,
                                       const void* value) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            it.defines.insert_or_assign(text_of(name, "name"), define_of(type, value));
        });
    });
}

kiln_status kiln_options_add_include_root(kiln_options options, const char* path) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            it.include_roots.push_back(path_of(path, "path"));
        });
    });
}

kiln_status kiln_options_add_resolver(kiln_options options, kiln_resolver resolver) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            it.resolvers.push_back(*use(resolver, "resolver"));
        });
    });
}

kiln_status kiln_options_add_raw(kiln_options options, const char* backend, const char* argument) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            const std::string added = text_of(argument, "argument");
            it.raw_options[text_of(backend, "backend")].push_back(added);
        });
    });
}

kiln_status kiln_options_instantiate(kiln_options options, const char* instance) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            it.instantiate.push_back(text_of(instance, "instance"));
        });
    });
}

kiln_status kiln_options_set_flag(kiln_options options, kiln_build_flag flag, int32_t is_on) {
    return guarded(__func__, [&] {
        use(options, "options")->with([&](kiln::BuildOptions& it) {
            set_flag(it, flag, is_on != 0);
        });
    });
}
