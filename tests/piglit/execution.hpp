#pragma once

#include "piglit/description.hpp"

#include <kiln/kiln.hpp>

namespace piglit {

/// Thrown for a test that asks for more than the device has.
class Skipped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

kiln::Program build(const kiln::Device& device, const std::filesystem::path& file,
                    const Description& description);

/// Throws a std::exception that says why, unless the test passes.
void execute(const kiln::Device& device, const kiln::Program& program, const Test& test);

} // namespace piglit
