#pragma once

#include "cli/options.hpp"
#include "cli/types/interface.hpp"

#include <kiln/device.hpp>

namespace kiln::cli {

/// The layouts of a kernel's parameters. A signature has only the size of a struct, so the sources
/// are read again when a layout is first wanted.
class ParameterLayouts {
public:
    /// `kernel` was built from the files of `options`, with `build`.
    ParameterLayouts(Device device, const Options& options, BuildOptions build, Signature kernel);

    const Signature& kernel() const { return kernel_; }
    /// Of a value, or of what a pointer points to. Throws UsageError unless it is sure to be the
    /// device's.
    LayoutPtr of(std::size_t parameter);

private:
    Interface::Kernel read() const;
    /// Builds the program with `checks` after one of its files.
    void confirm(const std::string& checks, std::size_t file) const;

    Device device_;
    /// The program's file, and those linked with it.
    std::vector<std::string> files_;
    BuildOptions build_;
    Signature kernel_;
    std::optional<Interface::Kernel> read_;
};

} // namespace kiln::cli
