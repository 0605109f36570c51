#pragma once

#include <cstddef>
#include <memory>

namespace base {

/// Memory straight from the system, in huge pages if any program may have those. Throws
/// std::bad_alloc.
std::shared_ptr<std::byte> allocate_pages(std::size_t size);

} // namespace base
