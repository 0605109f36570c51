#include "cuda/compile/ptx/entry_points.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <utility>

namespace kiln::cuda {
namespace {

/// Reads ".param .u64 .ptr .align 1 name" or ".param .align 8 .b8 name[24]".
void add_slot(EntryPoint& entry, std::string_view declaration) {
    std::size_t element = 0;
    std::size_t alignment = 0;
    std::size_t count = 1;
    bool follows_align = false;
    for (std::string_view word : base::split(declaration, ' ')) {
        if (std::exchange(follows_align, word == ".align")) {
            // After the type, it is the alignment of what a pointer points to.
            alignment = element == 0 ? base::take_number(word).value_or(0) : alignment;
        } else if (word.size() > 2 && word[0] == '.' && element == 0) {
            // A type, such as ".u64": a letter and a number of bits.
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

/// `rest` is all that follows a kernel's parameters. A mere declaration ends in a semicolon, but so
/// does a .pragma before a body.
bool has_body(std::string_view rest) {
    const std::size_t end = rest.find_first_of("{;");
    return end != base::npos &&
           (rest[end] == '{' || rest.substr(0, end).find(".pragma") != base::npos);
}

} // namespace

std::vector<EntryPoint> read_entry_points(std::string_view ptx) {
    constexpr std::string_view keyword = ".entry ";
    std::vector<EntryPoint> entries;
    for (auto at = ptx.find(keyword); at != base::npos; at = ptx.find(keyword, at + 1)) {
        const std::size_t line_start = ptx.rfind('\n', at) + 1;
        const std::string_view linkage = base::trim(ptx.substr(line_start, at - line_start));
        const std::size_t open = ptx.find('(', at);
        const std::size_t close = ptx.find(')', at);
        if (close == base::npos || !base::is_one_of(linkage, {"", ".visible", ".weak"}) ||
            !has_body(ptx.substr(close))) {
            continue;
        }
        const std::size_t name = at + keyword.size();
        EntryPoint entry{std::string(base::trim(ptx.substr(name, open - name)))};
        const std::string_view parameters = base::trim(ptx.substr(open + 1, close - open - 1));
        for (const std::string_view declaration : base::split(parameters, ',')) {
            add_slot(entry, base::trim(declaration));
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace kiln::cuda
