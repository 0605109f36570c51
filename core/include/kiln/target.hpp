#pragma once

#include <kiln/build_options.hpp>
#include <kiln/build_report.hpp>
#include <kiln/detail/handle.hpp>
#include <kiln/source.hpp>

#include <future>
#include <string>
#include <string_view>

namespace kiln {

namespace detail {
class TargetState;
}

/// A backend's compiler, set up for one kind of device, which need not be present.
class KILN_EXPORT Target : public detail::Handle<detail::TargetState> {
public:
    /// The backend and the architecture, such as "cuda:sm_90".
    const std::string& name() const;

    /// Compiles into the cache, and loads nothing. Throws as `Device::build` does.
    BuildReport compile(const Source& source, const BuildOptions& options = {}) const;

    /// Like `compile`, in parallel with the caller; see `Device::build_async`.
    std::future<BuildReport> compile_async(const Source& source,
                                           const BuildOptions& options = {}) const;

    /// Compiles afresh and returns one stage as text: "source", which is what the vendor's
    /// compiler is given, or one of the backend's own, such as "ptx".
    std::string emit(std::string_view stage, const Source& source,
                     const BuildOptions& options = {}) const;
};

} // namespace kiln
