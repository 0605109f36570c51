#pragma once

#include <kiln/build_options.hpp>
#include <kiln/detail/handle.hpp>
#include <kiln/export.hpp>
#include <kiln/source.hpp>
#include <kiln/target.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace kiln {

namespace detail {
struct BundleState;
}

/// What to put in a bundle: each program, compiled for each target.
struct BundleRecipe {
    struct Program {
        Source source;
        BuildOptions options{};
    };

    std::vector<Program> programs{};
    std::vector<Target> targets{};
    /// Lets a machine that has a compiler build a program for which no binary fits.
    bool with_sources = false;
};

/// Programs that were compiled ahead of time. `Device::build` takes them from the runtime's
/// bundles. The kernels of kiln::algorithms are specialised at run time, so no bundle has them.
class KILN_EXPORT Bundle : public detail::Handle<const detail::BundleState> {
public:
    /// One program for one target.
    struct Item {
        std::string program{};
        /// Such as "cuda:sm_90".
        std::string target{};
        /// As on a command line.
        std::string options{};
        bool has_sources = false;
    };

    /// Throws as `Target::compile` does.
    static Bundle compile(const BundleRecipe& recipe);
    /// Both throw SourceError for a bundle that is missing, damaged or of a later format.
    static Bundle read(const std::filesystem::path& file);
    static Bundle from_bytes(std::string bytes, std::string name = "in memory");

    /// What its file holds.
    const std::string& bytes() const;
    std::vector<Item> items() const;
};

} // namespace kiln
