#pragma once

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

#include <optional>

namespace kiln::cuda {

struct Architecture {
    /// 90 for sm_90.
    int number = 0;
    /// Such as the "a" of sm_90a.
    std::string suffix{};
    /// Whether the binary is PTX, for the driver to finish.
    bool is_virtual = false;

    /// Takes "sm_90", "sm_90a" or "compute_90". Throws a Failure.
    static Architecture parse(std::string_view name);
    std::string name() const;
};

/// `driver_version` is absent for a target with no device. Throws a Failure if there is no toolkit.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host,
                                                const Architecture& architecture,
                                                std::optional<int> driver_version);

} // namespace kiln::cuda
