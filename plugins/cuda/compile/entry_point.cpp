#include "cuda/compile/entry_point.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <fmt/format.h>

#include <utility>

namespace kiln::cuda {
namespace {

/// Reads ".param .u64 .ptr .align 1 name" or ".param .align 8 .b8 name[24]".
void add_slot(EntryPoint& entry, std::string_view declaration) {
    std::size_t element = 0;
    std::size_t alignment = 0;
    std::size_t count = 1;
    bool is_alignment = false;
    for (std::string_view word : base::split(declaration, ' ')) {
        if (std::exchange(is_alignment, word == ".align")) {
            // After the type, it is the alignment of what a pointer points to.
            alignment = element == 0 ? base::take_number(word).value_or(0) : alignment;
        } else if (word.size() > 2 && word[0] == '.' && element == 0) {
            word.remove_prefix(2);
            element = base::take_number(word).value_or(0) / 8;
        } else if (const std::size_t bracket = word.find('['); bracket != base::npos) {
            word.remove_prefix(bracket + 1);
            count = base::take_number(word).value_or(1);
        }
    }
    alignment = std::max({alignment, element, std::size_t{1}});
    const std::size_t offset = (entry.block_size() + alignment - 1) / alignment * alignment;
    entry.is_over_aligned = entry.is_over_aligned || alignment > 16;
    entry.slots.push_back({offset, element * count});
}

} // namespace

std::string EntryPoint::encode() const {
    std::string text = fmt::format("{} {} {} {:d}", symbol, static_cast<int>(form),
                                   fmt::join(required_group, " "), is_over_aligned);
    for (const Slot& slot : slots) {
        text += ' ' + std::to_string(slot.offset) + ' ' + std::to_string(slot.size);
    }
    return text;
}

EntryPoint EntryPoint::decode(std::string_view text) {
    std::vector<std::string_view> words = base::split(text, ' ');
    std::size_t next = 1;
    const auto number = [&] { return base::take_number(words.at(next++)).value_or(0); };
    EntryPoint entry{std::string(words.at(0)),
                     static_cast<Form>(number()),
                     {number(), number(), number()},
                     number() != 0};
    while (next < words.size()) {
        entry.slots.push_back({number(), number()});
    }
    return entry;
}

std::vector<EntryPoint> read_entry_points(std::string_view ptx) {
    constexpr std::string_view keyword = ".entry ";
    std::vector<EntryPoint> entries;
    for (auto at = ptx.find(keyword); at != base::npos; at = ptx.find(keyword, at + 1)) {
        const std::size_t line_start = ptx.rfind('\n', at) + 1;
        const std::string_view linkage = base::trim(ptx.substr(line_start, at - line_start));
        const std::size_t open = ptx.find('(', at);
        const std::size_t close = ptx.find(')', at);
        if (close == base::npos ||
            !(linkage.empty() || linkage == ".visible" || linkage == ".weak")) {
            continue;
        }
        // A declaration ends in a semicolon before any body.
        if (const std::size_t next = ptx.find_first_of("{;", close);
            next == base::npos ||
            (ptx[next] == ';' && ptx.substr(close, next - close).find(".pragma") == base::npos)) {
            continue;
        }
        const std::size_t name = at + keyword.size();
        EntryPoint entry{std::string(base::trim(ptx.substr(name, open - name)))};
        for (const std::string_view declaration :
             base::split(base::trim(ptx.substr(open + 1, close - open - 1)), ',')) {
            add_slot(entry, base::trim(declaration));
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace kiln::cuda
