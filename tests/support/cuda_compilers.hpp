#pragma once

#include "support/devices.hpp"

namespace test {

/// A target of a runtime of its own, with these of `options.cuda`. `log` gets all that it says.
inline kiln::Target cuda_target_with(std::map<std::string, kiln::OptionValue> options,
                                     Log log = {}) {
    kiln::Config config = kiln::Config::defaults();
    config.options["cuda"] = std::move(options);
    config.log_level = kiln::LogLevel::debug;
    config.log = log.callback();
    return kiln::Runtime(config).target("cuda:sm_90");
}

/// Whether there is a toolkit with "nvrtc" or with "nvcc". If not, a skip is noted.
inline bool has_cuda_compiler(const std::string& compiler) {
    try {
        return static_cast<bool>(cuda_target_with({{"compiler", compiler}}));
    } catch (const kiln::Error&) {
        skip("all that needs " + compiler);
        return false;
    }
}

inline bool has_nvrtc_and_nvcc() { return has_cuda_compiler("nvrtc") && has_cuda_compiler("nvcc"); }

inline kiln::Source cuda_text(const std::string& text) {
    return kiln::Source::from_text(text, "own.cu");
}

} // namespace test
