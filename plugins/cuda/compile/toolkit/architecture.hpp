#pragma once

#include <optional>
#include <span>
#include <string>

namespace kiln::cuda {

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
    /// 0 if its code can't run on a GPU of that number; else higher is better.
    unsigned rank_on(int gpu) const;
};

/// What a toolkit that has the `known` architectures, in ascending order, must compile for so that
/// the code runs on `wanted`. With no driver, that is `wanted` itself. Throws a Failure.
Architecture choose_architecture(const Architecture& wanted, std::span<const int> known,
                                 int toolkit_version, std::optional<int> driver_version);

} // namespace kiln::cuda
