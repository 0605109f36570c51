#include "config/effective_options.hpp"

#include "base/text/words.hpp"
#include "errors/raise.hpp"

#include <kiln/detail/build_flags.hpp>
#include <kiln/detail/opencl_options.hpp>

namespace kiln::detail {
namespace {

template <class Item> void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

BuildOptions merge(const BuildOptions& configured, const BuildOptions& given) {
    BuildOptions merged = given;
    inherit_macros(merged, configured);
    append(merged.include_roots, configured.include_roots);
    append(merged.resolvers, configured.resolvers);
    for (const BuildFlag& flag : build_flags) {
        merged.*flag.option = (given.*flag.option).value_or(flag.is_on(configured));
    }
    merged.standard = given.standard.empty() ? configured.standard : given.standard;
    if (version_of_standard(merged.standard) == 0) {
        raise(ErrorCode::invalid_argument, "'{}' is no standard; write CL1.2, CL2.0 or CL3.0",
              merged.standard);
    }
    merged.raw_options.clear();
    for (const BuildOptions* layer : {&configured, &given}) {
        for (const auto& [backend, arguments] : layer->raw_options) {
            append(merged.raw_options[base::lower_case(backend)], arguments);
        }
    }
    return merged;
}

} // namespace

BuildOptions effective_options(const BuildOptions& configured, const BuildOptions& given) {
    return given.self_contained ? merge({}, given) : merge(configured, given);
}

} // namespace kiln::detail
