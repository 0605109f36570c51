#pragma once

#include <string>
#include <string_view>

namespace kiln::cuda {

/// The names that preprocessed C++ may declare outside its functions and classes, with those of its
/// `#define` lines. Each stands between two blanks. Some words that declare nothing are among them.
std::string declared_names(std::string_view preprocessed);

} // namespace kiln::cuda
