#pragma once

#include <clc/preprocessor.hpp>
#include <kiln/plugin/compiler.hpp>

namespace kiln::shared {

/// Preprocesses a program's files as OpenCL C, for a device that defines `macros`.
inline clc::Preprocessed preprocess(const plugin::Sources& sources,
                                    std::map<std::string, std::string> macros) {
    clc::PreprocessorInput input{.main = sources.text(0), .macros = std::move(macros)};
    for (std::size_t file = 1; file < sources.count(); ++file) {
        input.headers.emplace(sources.name(file), sources.text(file));
    }
    return clc::preprocess(input);
}

} // namespace kiln::shared
