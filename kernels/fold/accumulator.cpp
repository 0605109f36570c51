#include "fold/accumulator.hpp"

#include <cstring>

namespace kiln::algorithms::detail {

ElementType accumulator_for(const ElementType& out) {
    const Type type = out.type;
    return type.kind == TypeKind::float16
               ? ElementType{{TypeKind::float32, type.width, 2 * type.size}}
               : out;
}

Argument start_argument(const ElementType& out, Start start) {
    std::vector<std::uint32_t> words(1 + divide_up(accumulator_for(out).type.size, 4));
    words[0] = start.empty() ? 0 : 1;
    if (out.type.kind == TypeKind::float16) {
        for (std::size_t lane = 0; lane < start.size() / sizeof(half); ++lane) {
            half narrow;
            std::memcpy(&narrow, &start[lane * sizeof narrow], sizeof narrow);
            words[1 + lane] = std::bit_cast<std::uint32_t>(static_cast<float>(narrow));
        }
    } else {
        std::ranges::copy(start, std::as_writable_bytes(std::span(words).subspan(1)).begin());
    }
    const auto size = static_cast<std::uint32_t>(words.size() * sizeof words[0]);
    return Argument::value({TypeKind::structure, 1, size}, words.data());
}

Converted::Converted(std::string_view algorithm, const Elements& in, const ElementType& accumulator)
    : input_("x", in) {
    // Only vectors aren't converted by themselves.
    const Type type = accumulator.type;
    if (type.width > 1 && !accumulator.is_complex) {
        expression_ =
            std::string("convert_") + to_string(type.kind) + std::to_string(type.width) + "(x)";
    }
    formula_ = {algorithm, expression_, std::span(&input_, 1), accumulator};
}

} // namespace kiln::algorithms::detail
