#pragma once

#include "cli/program_types.hpp"

#include <span>

namespace kiln::cli {

/// The field of a struct, or the lane of a vector, for each of `names`. Throws UsageError for a
/// name that it lacks, and for a field that is left out and shares its bytes with no other, as the
/// members of a union do. `path` leads to the struct, as in "[3].body".
std::vector<Field> given_fields(const Layout& type, std::span<const std::string> names,
                                const std::string& path);

std::string path_to(const std::string& path, const std::string& field);

/// Throws UsageError: "field '[3].body.mass' " and the problem.
[[noreturn]] void refuse_field(const std::string& path, const std::string& problem);

} // namespace kiln::cli
