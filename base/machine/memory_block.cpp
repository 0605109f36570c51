#include "base/machine/memory_block.hpp"

#include "base/machine/pages.hpp"

#include <atomic>
#include <new>

namespace base {

std::shared_ptr<std::byte> allocate_block(std::size_t size) {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    constexpr std::size_t alignment = 256;
    if (size < huge_page) {
        return {static_cast<std::byte*>(::operator new(size, std::align_val_t{alignment})),
                [](std::byte* block) { ::operator delete(block, std::align_val_t{alignment}); }};
    }
    // Blocks start at different places of a page. Else equal indices in several would all compete
    // for one set of the cache.
    static std::atomic<std::size_t> count = 0;
    const std::size_t skipped = count++ % 16 * 5 * alignment;
    std::shared_ptr<std::byte> pages = allocate_pages(size + skipped);
    std::byte* const start = pages.get() + skipped;
    return {std::move(pages), start};
}

} // namespace base
