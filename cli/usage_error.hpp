#pragma once

#include <stdexcept>

namespace kiln::cli {

/// The command was called wrongly.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace kiln::cli
