#include "base/machine/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace base {

std::shared_ptr<std::byte> allocate_pages(std::size_t size) {
    void* const pages =
        ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc();
    }
    ::madvise(pages, size, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(pages), [size](std::byte* start) { ::munmap(start, size); }};
}

} // namespace base
