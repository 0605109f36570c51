#pragma once

#include "compiler/preprocess/preprocessor.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::kit {

/// Preprocesses a program's files as OpenCL C, for a device that has these macros and features.
inline clc::Preprocessed preprocess(const plugin::Sources& sources, clc::MacroDefinitions macros,
                                    std::set<std::string> features,
                                    bool (*has_built_in)(const std::string&) = nullptr) {
    clc::PreprocessorInput input{.main = sources.text(0),
                                 .macros = std::move(macros),
                                 .features = std::move(features),
                                 .has_built_in = has_built_in};
    for (std::size_t file = 1; file < sources.count(); ++file) {
        input.headers.emplace(sources.name(file), sources.text(file));
    }
    return clc::preprocess(input);
}

} // namespace kiln::kit
