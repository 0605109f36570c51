// What a driver is given for a linked or a checked program. Kiln's front end reads all the files
// into one tree, with the driver's macros, and prints that as one file. So there is no need for
// `clLinkProgram`, which some drivers lack and others get wrong.
#pragma once

#include "backend_kit/front_end_log.hpp"
#include "compiler/passes/checks/instrument.hpp"
#include "opencl/compile/driver_macros.hpp"

namespace kiln::opencl {

class PrintedSource final : public plugin::Sources {
public:
    /// If the files have errors, those are in `log`, and there is no text.
    PrintedSource(const plugin::Sources& files, DriverMacros& macros,
                  const clc::LanguageOptions& language,
                  const std::optional<clc::checks::Options>& checks);

    std::size_t count() const noexcept override { return 1; }
    const std::string& name(std::size_t /*file*/) const noexcept override { return name_; }
    const std::string& text(std::size_t /*file*/) const noexcept override { return text_; }
    plugin::Status write_folder(std::string& /*folder*/) noexcept override {
        return plugin::Failure{.code = ErrorCode::plugin_failure,
                               .message = "a printed program has no headers"};
    }

    const kit::FrontEndLog& log() const { return log_; }
    /// Empty if it has no checks.
    const std::string& check_table() const { return check_table_; }

private:
    std::string name_;
    std::string text_;
    std::string check_table_;
    kit::FrontEndLog log_;
};

} // namespace kiln::opencl
