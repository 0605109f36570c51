#include "opencl/compile/missing_features.hpp"

#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "opencl/driver/features.hpp"

#include <algorithm>

namespace kiln::opencl {

void report_missing_features(clc::Tokens tokens, const clc::LanguageOptions& language,
                             cl_device_id device, plugin::CompileOutput& output) {
    clc::expand_predefined_constants(tokens);
    const std::vector<std::string> features = features_of(device);
    const auto has = [&](std::string_view name) {
        return std::ranges::binary_search(features, name);
    };
    const std::unique_ptr<clc::Unit> unit = clc::parse(tokens, language);
    for (const auto& [feature, where] : unit->features) {
        const bool has_other_name = feature == "cl_khr_subgroups" &&
                                    (has("__opencl_c_subgroups") || has("cl_intel_subgroups"));
        if (!has(feature) && !has_other_name) {
            output.add_diagnostic({.file = tokens.files[where.file],
                                   .line = where.line,
                                   .column = where.column,
                                   .message = "this needs " + feature + ", which the device lacks",
                                   .missing_feature = feature});
        }
    }
}

} // namespace kiln::opencl
