#pragma once

#include <kiln/build_report.hpp>
#include <kiln/kernel.hpp>

#include <string_view>
#include <vector>

namespace kiln {

namespace detail {
struct ProgramState;
}

/// Compiled code on one device. It never changes: a rebuild gives a new Program.
class KILN_EXPORT Program : public detail::Handle<const detail::ProgramState> {
public:
    /// Throws ArgumentError, which lists the kernels there are, if there is no such kernel.
    Kernel kernel(std::string_view name) const;
    const std::vector<Signature>& kernels() const;
    const BuildReport& report() const;

    /// Whether a file that the build read has changed, or one that it missed has appeared.
    bool sources_changed() const;
    /// Builds the current sources with the same options. Throws as `Device::build` does.
    Program rebuild() const;
};

} // namespace kiln
