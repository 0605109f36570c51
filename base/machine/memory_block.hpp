#pragma once

#include <cstddef>
#include <memory>

namespace base {

/// Memory whose bytes are not set, aligned to at least 256. A large block gets the system's huge
/// pages, if it has any, which makes walking down the columns of a matrix several times quicker.
/// Throws std::bad_alloc.
std::shared_ptr<std::byte> allocate_block(std::size_t size);

} // namespace base
