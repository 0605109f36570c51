#include "backend_kit/opencl_options.hpp"

#include <kiln/detail/build_flags.hpp>
#include <kiln/detail/opencl_options.hpp>

namespace kiln::kit {

plugin::CompileRequest with_opencl_options(plugin::CompileRequest request,
                                           std::vector<std::string>& rest) {
    BuildOptions given;
    for (const std::string& word : request.raw_options) {
        if (request.language != Language::opencl_c || !detail::read_opencl_option(word, given)) {
            rest.push_back(word);
        }
    }
    for (const detail::BuildFlag& flag : detail::build_flags) {
        if (flag.request != nullptr && flag.is_on(given)) {
            request.*flag.request = true;
        }
    }
    if (!given.standard.empty()) {
        request.standard = detail::version_of_standard(given.standard);
    }
    request.raw_options = rest;
    return request;
}

clc::LanguageOptions language_options_of(const plugin::CompileRequest& request) {
    return {.standard = static_cast<clc::Standard>(request.standard),
            .has_float_literals = request.single_precision_constants,
            .has_uniform_groups = request.uniform_groups};
}

} // namespace kiln::kit
