#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kiln {

/// A program's sources with all their headers, which builds the same with no file system.
struct Snapshot {
    struct File {
        /// What messages call it.
        std::string name{};
        std::string text{};
        /// Equal for two names of one file; else it may be left empty.
        std::string identity{};
    };
    /// What an `#include` of one file led to. Both numbers are indices into `files`.
    struct Include {
        std::size_t from = 0;
        std::string name{};
        bool angled = false;
        std::size_t file = 0;
    };

    std::vector<File> files{};
    std::vector<Include> includes{};
    /// So many of the files, from the first on, are the program's own sources.
    std::size_t parts = 1;
};

/// See `Runtime::preprocess`.
struct Preprocessed {
    /// With no macros and no includes left, and with `#line` marks.
    std::string text{};
    Snapshot snapshot{};
    /// Every file that was read, the sources first.
    std::vector<std::string> dependencies{};
};

} // namespace kiln
