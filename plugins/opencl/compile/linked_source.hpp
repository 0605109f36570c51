// Links files without `clLinkProgram`, which some drivers lack and others get wrong. Kiln's front
// end reads all the files into one tree, with the driver's macros, and prints that as one file.
#pragma once

#include "backend_kit/front_end_log.hpp"
#include "compiler/preprocess/language_options.hpp"
#include "opencl/compile/driver_macros.hpp"

namespace kiln::opencl {

/// What the driver is given for a linked program.
class LinkedSource final : public plugin::Sources {
public:
    /// If the files have errors, those are in `log`, and there is no text.
    LinkedSource(const plugin::Sources& files, DriverMacros& macros,
                 const clc::LanguageOptions& language);

    std::size_t count() const noexcept override { return 1; }
    const std::string& name(std::size_t /*file*/) const noexcept override { return name_; }
    const std::string& text(std::size_t /*file*/) const noexcept override { return text_; }
    plugin::Status write_folder(std::string& /*folder*/) noexcept override {
        return plugin::Failure{.code = ErrorCode::plugin_failure,
                               .message = "a linked program has no headers"};
    }

    const kit::FrontEndLog& log() const { return log_; }

private:
    std::string name_;
    std::string text_;
    kit::FrontEndLog log_;
};

} // namespace kiln::opencl
