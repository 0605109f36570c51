#pragma once

#include "piglit/description.hpp"

#include <kiln/kiln.hpp>

namespace piglit {

/// Thrown for a test that asks for more than the device has.
class Skipped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether the device gets a program as it is, or as Kiln's front end prints it.
enum class Route : std::uint8_t { direct, reprinted };

kiln::Program build(const kiln::Device& device, const std::filesystem::path& file,
                    const Description& description, Route route);

/// Throws a std::exception that says why, unless the test passes.
void execute(const kiln::Device& device, const kiln::Program& program, const Test& test);

} // namespace piglit
