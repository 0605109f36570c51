#pragma once

#include <kiln/build_options.hpp>
#include <kiln/device.hpp>
#include <kiln/program.hpp>
#include <kiln/source.hpp>

namespace kiln {

namespace detail {
struct WatcherState;
}

/// Hot reload: rebuilds a program when its sources change, and keeps the last version that built.
class KILN_EXPORT ProgramWatcher : public detail::Handle<detail::WatcherState> {
public:
    /// An empty handle.
    ProgramWatcher() = default;
    /// Builds nothing yet; the first `update` does.
    ProgramWatcher(const Device& device, const Source& source, const BuildOptions& options = {});

    /// Builds if the sources differ from those of the last attempt, and says whether it did.
    /// A failed attempt throws as `Device::build` does, and leaves `program()` as it was.
    bool update() const;
    /// The last program that built, or an empty handle.
    Program program() const;
};

} // namespace kiln
