#pragma once

#include <kiln/plugin/interface.hpp>

namespace kiln::plugin {

/// An extension of Device that marks a backend which every machine has, and whose only device this
/// is. The backend counts as absent while the device has neither a compiler nor a bundled binary.
/// It never takes the place of a device that comes before it, unless only it can run the
/// application's bundles. It is used before `open` too.
class Fallback : public Interface {
public:
    static constexpr std::string_view name = "fallback";
};

} // namespace kiln::plugin
