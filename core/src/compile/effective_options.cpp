#include "compile/effective_options.hpp"

#include "base/text/words.hpp"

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
    for (const auto flag : {&BuildOptions::fast_math, &BuildOptions::debug,
                            &BuildOptions::line_info, &BuildOptions::warnings_as_errors}) {
        merged.*flag = (given.*flag).value_or((configured.*flag).value_or(false));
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
