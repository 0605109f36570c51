#pragma once

#include <cstdint>

namespace base {

enum class System : std::uint8_t { gnu_linux, windows };

/// The operating system that this program was built for.
#ifdef _WIN32
inline constexpr System this_system = System::windows;
#else
inline constexpr System this_system = System::gnu_linux;
#endif

} // namespace base
