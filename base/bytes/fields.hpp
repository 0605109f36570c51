// The binary encoding of cache entries, cache keys, bundles and messages between processes.
#pragma once

#include "base/bytes/digest.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

namespace base {

/// Writes fields so that no two sequences of them give the same bytes: a number is 8 bytes, least
/// significant first, and a text or a list starts with its length.
class ByteWriter {
public:
    template <class Number> ByteWriter& number(Number value) {
        const auto wide = static_cast<std::uint64_t>(value);
        for (unsigned shift = 0; shift < 64; shift += 8) {
            bytes_ += static_cast<char>(wide >> shift);
        }
        return *this;
    }

    ByteWriter& text(std::string_view value) {
        number(value.size());
        bytes_ += value;
        return *this;
    }

    ByteWriter& digest(const Digest& value) { return number(value.high).number(value.low); }

    template <class Items, class Write> ByteWriter& list(const Items& items, const Write& write) {
        number(items.size());
        for (const auto& item : items) {
            write(item);
        }
        return *this;
    }

    const std::string& bytes() const noexcept { return bytes_; }
    Digest digest() const { return Digest::of(bytes_); }

private:
    std::string bytes_;
};

/// Reads what a ByteWriter wrote. Throws std::out_of_range where the bytes end too soon.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <class Number = std::size_t> Number number() {
        std::uint64_t wide = 0;
        unsigned shift = 0;
        for (const char byte : take(sizeof wide)) {
            wide |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Number>(wide);
    }

    bool at_end() const { return rest_.empty(); }
    std::string text() { return std::string(take(number())); }
    Digest digest() { return {number<std::uint64_t>(), number<std::uint64_t>()}; }

    template <class Items, class Read> void list(Items& items, const Read& read) {
        for (std::size_t count = number(); count > 0; --count) {
            read(items.emplace_back());
        }
    }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) {
            throw std::out_of_range("the data ends too soon");
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::string_view rest_;
};

} // namespace base
