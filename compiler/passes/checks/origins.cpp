#include "compiler/passes/checks/origins.hpp"

#include "compiler/passes/checks/protocol.hpp"

#include <bit>
#include <numeric>

namespace clc::checks {

Value Origins::plain(Node node, Node start, std::size_t size, std::size_t object) {
    return {node, shop_.call("origin", {start, shop_.number(size), shop_.number(object)})};
}

std::size_t Origins::add_object(const std::string& name, const QualifiedType& element) {
    shop_.table.objects.push_back(
        {name, std::max<std::size_t>(size_of(innermost(element)).value_or(1), 1)});
    return shop_.table.objects.size() - 1;
}

void Origins::lay_out(const Variable& variable) {
    const AddressSpace space = innermost(variable.type).space;
    std::size_t* end = &shop_.table.variable_bytes;
    if (space == AddressSpace::local) {
        Holdings& own = holdings_of(shop_.function());
        own.locals.push_back(&variable);
        end = &own.local_bytes;
    }
    offsets_[&variable] = *end;
    *end += (size_of(variable.type).value_or(0) + local_alignment - 1) / local_alignment *
            local_alignment;
    // A cell can't be larger than what the variable is sure to be aligned to.
    const std::size_t alignment = std::max(variable.alignment, alignment_of(variable.type));
    note(source_of(&variable), {.shift = static_cast<unsigned>(std::countr_zero(alignment))});
}

Value Origins::into(Node node, const Variable& variable) {
    const auto [known, is_new] = objects_.try_emplace(&variable);
    if (is_new) {
        known->second = add_object(Builder::name_in_source(variable), variable.type);
    }
    const Node start = shop_.wide(shop_.typing.prefix({}, "&", shop_.use(variable)));
    const std::size_t size = size_of(variable.type).value_or(0);
    const auto offset = offsets_.find(&variable);
    if (offset == offsets_.end()) {
        return plain(node, start, size, known->second);
    }
    const bool is_local = innermost(variable.type).space == AddressSpace::local;
    return {node,
            shop_.call(is_local ? "local_origin" : "variable_origin",
                       {shop_.state(), start, shop_.number(size), shop_.number(known->second),
                        shop_.number(offset->second)}),
            source_of(&variable)};
}

Variable& Origins::add_companion(const Variable& pointer) {
    Variable& companion =
        shop_.variable(pointer.name + "_origin", {&origin_type()}, pointer.location);
    companions_[&pointer] = &companion;
    return companion;
}

Value Origins::held_by(const Variable& pointer) {
    const auto found = companions_.find(&pointer);
    return found == companions_.end()
               ? Value{shop_.use(pointer)}
               : Value{shop_.use(pointer), shop_.use(*found->second), source_of(found->second)};
}

void Origins::assign(const Variable& pointer, const Value& value, Statements& out) {
    const Value held = held_by(pointer);
    if (held.origin == nullptr) {
        return remember(value, out);
    }
    out.push_back(shop_.assign(held.origin, value.origin));
    flow(value.source, held.source);
}

void Origins::remember(const Value& value, Statements& out) {
    const std::size_t stored = new_source();
    sources_[stored].is_read_only = is_read_only(value.node->type->element);
    flow(value.source, stored);
    flow(stored, anywhere_in(space_behind(*value.node->type.type)));
    const auto space = static_cast<std::size_t>(space_behind(*value.node->type.type));
    shop_.run("remember",
              {shop_.state(), shop_.wide(value.node), shop_.number(space), value.origin}, out);
}

Value Origins::recall(Node pointer, Statements& out) {
    holdings_of(shop_.function()).recalls = true;
    const AddressSpace space = space_behind(*pointer->type.type);
    // On a GPU, the other address spaces may start at 0.
    const bool may_be_zero = space != AddressSpace::global && space != AddressSpace::generic;
    const Node origin = shop_.call("recall", {shop_.state(), shop_.wide(pointer),
                                              shop_.number(static_cast<std::size_t>(space)),
                                              shop_.integer(may_be_zero ? 1 : 0)});
    return {pointer, shop_.keep(origin, out), anywhere_in(space)};
}

Value Origins::convert(const Value& value, Node converted, Statements& out) {
    if (space_behind(*value.node->type.type) == space_behind(*converted->type.type)) {
        return {converted, value.origin, value.source};
    }
    converted = shop_.keep(converted, out);
    const Node origin =
        shop_.call("moved_origin", {value.origin, shop_.wide(value.node), shop_.wide(converted)});
    return {converted, shop_.keep(origin, out), value.source};
}

std::size_t Origins::new_source() {
    sources_.emplace_back();
    return sources_.size() - 1;
}

std::size_t Origins::source_of(const void* owner) {
    const auto [known, is_new] = owned_sources_.try_emplace(owner);
    if (is_new) {
        known->second = new_source();
    }
    return known->second;
}

void Origins::note(std::size_t source, const Use& use) {
    Use& own = sources_[source].use;
    own = {own.writes || (use.writes && !sources_[source].is_read_only),
           std::min(own.shift, use.shift)};
}

void Origins::spread_uses() {
    std::vector<std::size_t> changed(sources_.size());
    std::iota(changed.begin(), changed.end(), 0);
    while (!changed.empty()) {
        const Source& pointer = sources_[changed.back()];
        changed.pop_back();
        for (const std::size_t from : pointer.inflow) {
            const Use before = sources_[from].use;
            note(from, pointer.use);
            if (const Use& after = sources_[from].use;
                after.writes != before.writes || after.shift != before.shift) {
                changed.push_back(from);
            }
        }
    }
}

} // namespace clc::checks
