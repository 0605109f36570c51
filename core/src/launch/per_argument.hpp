#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace kiln::detail {

/// Uninitialised room for one item per argument, on the stack for all but huge signatures.
template <class Item> class PerArgument {
public:
    explicit PerArgument(std::size_t count) {
        items_ = {inline_.data(), count};
        if (count > inline_.size()) [[unlikely]] {
            move_to_heap();
        }
    }
    PerArgument(const PerArgument&) = delete;
    PerArgument& operator=(const PerArgument&) = delete;
    ~PerArgument() = default;

    std::span<Item> items() { return items_; }

private:
    [[gnu::cold, gnu::noinline]] void move_to_heap() {
        heap_ = std::make_unique<std::vector<Item>>(items_.size());
        items_ = *heap_;
    }

    // A union, so that not even an item's default member initialisers run.
    union {
        std::array<Item, 128> inline_;
    };
    std::span<Item> items_;
    std::unique_ptr<std::vector<Item>> heap_;
};

} // namespace kiln::detail
