#pragma once
#include <cstdlib>
#include <string>
inline std::size_t knob(const char* name, std::size_t value) {
    const char* t = std::getenv(name);
    return t ? std::stoul(t) : value;
}
