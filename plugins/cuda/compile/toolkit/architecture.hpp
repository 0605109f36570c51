#pragma once

#include <optional>
#include <span>
#include <string>

namespace kiln::cuda {

/// What code is compiled for. sm_90 is a CUBIN, the machine code of one generation of GPUs.
/// compute_90 is PTX, which the driver compiles for that GPU or any later one.
struct Architecture {
    /// Such as 90.
    int number = 0;
    /// "a" or "f", for the features of one chip or one family.
    std::string suffix{};
    /// PTX instead of a CUBIN.
    bool is_virtual = false;

    /// Takes "sm_90", "sm_90a" or "compute_80". Throws a Failure.
    static Architecture parse(std::string_view name);
    std::string name() const;
    /// How well its code suits a GPU such as 90: 0 if it can't run there; else higher is better.
    unsigned rank_on(int gpu) const;
};

/// What a toolkit that has the `known` architectures, in ascending order, must compile for so that
/// the code runs on `wanted`. With no driver, that is `wanted` itself. Throws a Failure.
Architecture choose_architecture(const Architecture& wanted, std::span<const int> known,
                                 int toolkit_version, std::optional<int> driver_version);

} // namespace kiln::cuda
