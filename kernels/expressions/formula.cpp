#include "expressions/formula.hpp"

#include "plans/plan_for.hpp"

#include <algorithm>
#include <set>

namespace kiln::algorithms::detail {

ElementType element_type(const Input& input) {
    const Type given = input.argument.type();
    const bool is_described = given.kind == TypeKind::structure && input.element.type.size != 0;
    return is_described || input.element.is_complex ? input.element : ElementType{given};
}

bool is_name(std::string_view name) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto is_word_part = [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
    };
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, is_word_part);
}

void Formula::check_variables() const {
    std::set<std::string> taken{"i"};
    for (const Input& input : inputs) {
        const std::string& name = input.name;
        if (!is_name(name)) {
            refuse(algorithm, in_quotes(name) + " is not a name");
        }
        if (!taken.insert(name).second || name.starts_with("kiln_")) {
            refuse(algorithm, "the name " + in_quotes(name) + " is taken");
        }
        const ElementType element = element_type(input);
        const TypeKind kind = element.type.kind;
        if ((kind < TypeKind::int8 || kind > TypeKind::float64) && element.structure.name.empty()) {
            refuse(algorithm, in_quotes(name) + " is no number, vector or buffer of them");
        }
    }
}

void Formula::require_size(std::size_t count) const {
    for (const Input& input : inputs) {
        if (is_buffer(input)) {
            const Elements buffer(input.argument.buffer_bytes(), element_type(input));
            require_count(algorithm, input.name, buffer.size(), count);
        }
    }
}

std::size_t Formula::widest_input() const {
    std::size_t widest = 1;
    for (const Input& input : inputs) {
        widest = std::max<std::size_t>(widest, is_buffer(input) ? input.argument.type().size : 0);
    }
    return widest;
}

std::size_t Formula::input_bytes() const {
    std::size_t bytes = 0;
    for (const Input& input : inputs) {
        bytes += is_buffer(input) ? input.argument.type().size : 0;
    }
    return std::max<std::size_t>(bytes, 1);
}

void add_to_key(std::string& key, const Formula& formula) {
    add_to_key(key, formula.expression);
    add_to_key(key, formula.result);
    add_to_key(key, formula.is_condition);
    add_to_key(key, formula.inputs.size());
    for (const Input& input : formula.inputs) {
        add_to_key(key, input.name);
        add_to_key(key, element_type(input));
        add_to_key(key, is_buffer(input));
    }
}

std::vector<Input> with_x(const Elements& in, const std::vector<Input>& others) {
    std::vector<Input> inputs;
    inputs.reserve(1 + others.size());
    inputs.emplace_back("x", in);
    inputs.insert(inputs.end(), others.begin(), others.end());
    return inputs;
}

} // namespace kiln::algorithms::detail
