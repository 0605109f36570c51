#pragma once

#include <kiln/plugin/interface.hpp>

namespace kiln::plugin {

/// An extension of Device, which it has before it is opened too. Without it, a bundled binary fits
/// only a device with the name, the vendor and the driver of the one that it was compiled on.
class Binaries : public Interface {
public:
    static constexpr std::string_view name = "binaries";

    /// 0 if code for this CompilerInfo::target can't run on the device; else higher is better.
    virtual unsigned rank(std::string_view target) noexcept = 0;
};

} // namespace kiln::plugin
