#include "plans/builder.hpp"

#include <kiln/error.hpp>
#include <kiln/resolvers.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

// A symbol that kiln_embed defines beside the embedded files. Referring to it keeps a linker from
// dropping them.
extern "C" const int KILN_LIBRARY_FILES; // NOLINT(readability-identifier-naming)

namespace kiln::algorithms::detail {

extern const int* const library_files;
const int* const library_files = &KILN_LIBRARY_FILES;

Source library_source(const std::string& name) { return "kiln/library/" + name; }

BuildOptions library_options(Defines defines, const Headers& headers) {
    const auto own = std::make_shared<MemoryResolver>();
    std::uint64_t hash = 0;
    for (const auto& [name, text] : headers) {
        own->set(name, text);
        hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
    }
    // So a bundle tells another expression from an edited file by the options.
    if (!headers.empty()) {
        defines["KILN_HEADERS"] = hash;
    }
    std::map<std::string, std::vector<std::string>> raw_options;
    if (const auto limit = defines.find("KILN_MAX_REGISTERS"); limit != defines.end()) {
        raw_options["cuda"] = {"--maxrregcount=" + limit->second.text()};
    }
    if (defines.contains(only_for_hopper().first)) {
        raw_options["cuda"].emplace_back("--gpu-architecture=sm_90a");
    }
    return {.defines = std::move(defines),
            .raw_options = std::move(raw_options),
            .resolvers = {own, EmbeddedFiles::resolver()},
            .self_contained = true};
}

std::string Builder::type_name(Type type) const {
    if (type.kind == TypeKind::float64 && !hardware_.has_doubles) {
        throw DeviceError(ErrorCode::unavailable, hardware_.name + " has no doubles");
    }
    return to_string(type.kind) + (type.width > 1 ? std::to_string(type.width) : "");
}

Program Builder::build(const std::string& file, Defines defines, const Headers& headers) {
    // The checks need many registers of their own.
    if (hardware_.is_checked) {
        defines.erase("KILN_MAX_REGISTERS");
    }
    const auto& [source, options] = programs_.emplace_back(
        BundleRecipe::Program{library_source(file), library_options(std::move(defines), headers)});
    return device_ ? device_.build(source, options) : Program();
}

GroupKernel Builder::kernel(const Program& program, std::string_view name, std::size_t group) {
    if (!program) {
        return {{}, group};
    }
    Kernel kernel = kiln::detail::dependent_kernel(program, name);
    if (kernel.max_group_size() < group) {
        throw GroupTooLarge(kernel.max_group_size());
    }
    return {std::move(kernel), group};
}

} // namespace kiln::algorithms::detail
