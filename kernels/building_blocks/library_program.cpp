#include "building_blocks/library_program.hpp"

#include <kiln/error.hpp>
#include <kiln/resolvers.hpp>

// A symbol that kiln_embed defines beside the embedded files. Referring to it keeps a linker from
// dropping them.
extern "C" const int KILN_LIBRARY_FILES; // NOLINT(readability-identifier-naming)

namespace kiln::algorithms::detail {

[[gnu::used]] const int* const library_files = &KILN_LIBRARY_FILES;

Source library_source(const std::string& name) { return "kiln/library/" + name; }

BuildOptions library_options(Defines defines, const std::map<std::string, std::string>& headers) {
    const auto own = std::make_shared<MemoryResolver>();
    for (const auto& [name, text] : headers) {
        own->set(name, text);
    }
    return {.defines = std::move(defines),
            .resolvers = {own, EmbeddedFiles::resolver()},
            .self_contained = true};
}

std::string type_name(const Device& device, Type type) {
    if (type.kind == TypeKind::float64 && !device.limits().doubles) {
        throw DeviceError(ErrorCode::unavailable, device.selector() + " has no doubles");
    }
    return to_string(type.kind) + (type.width > 1 ? std::to_string(type.width) : "");
}

} // namespace kiln::algorithms::detail
