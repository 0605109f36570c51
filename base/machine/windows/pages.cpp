#include "base/machine/pages.hpp"

#include "base/files/windows/system.hpp"

#include <new>

namespace base {

std::shared_ptr<std::byte> allocate_pages(std::size_t size) {
    void* const pages = ::VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (pages == nullptr) {
        throw std::bad_alloc();
    }
    return {static_cast<std::byte*>(pages),
            [](std::byte* start) { ::VirtualFree(start, 0, MEM_RELEASE); }};
}

} // namespace base
