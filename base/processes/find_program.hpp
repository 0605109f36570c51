#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace base {

/// The absolute path of the program that a shell would start for `name`, which may have a folder in
/// it. Links are not followed, since a program may go by the name that it is called by. Windows
/// adds ".exe", and doesn't look in the working directory for a bare name.
std::optional<std::filesystem::path> find_program(const std::string& name);

} // namespace base
