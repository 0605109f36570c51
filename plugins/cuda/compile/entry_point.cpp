#include "cuda/compile/entry_point.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <fmt/format.h>

namespace kiln::cuda {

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
    EntryPoint entry{.symbol = std::string(words.at(0)),
                     .form = static_cast<Form>(number()),
                     .required_group = {number(), number(), number()},
                     .is_over_aligned = number() != 0};
    while (next < words.size()) {
        entry.slots.push_back({number(), number()});
    }
    return entry;
}

} // namespace kiln::cuda
