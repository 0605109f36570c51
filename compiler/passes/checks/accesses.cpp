#include "compiler/passes/checks/accesses.hpp"

#include "compiler/passes/checks/protocol.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace clc::checks {
namespace {

/// See runtime/written.cl. Of a union, only the bytes count that all its fields have.
std::string shape_of_type(const QualifiedType& type) {
    const std::size_t size = size_of(type).value_or(0);
    std::string shape;
    if (type->is(Type::Kind::array)) {
        const std::string element = shape_of_type(type->element);
        while (shape.size() < size) {
            shape += element;
        }
    } else if (type->is(Type::Kind::record)) {
        shape.assign(size, type->record->is_union ? 'x' : '.');
        for (const Field& field : type->record->fields) {
            std::string part = shape_of_type(field.type);
            if (type->record->is_union) {
                part.resize(size, '.');
                std::ranges::transform(shape, part, shape.begin(), std::ranges::min);
            } else {
                shape.replace(field.offset, part.size(), part);
            }
        }
    } else {
        shape.assign(type->is_vector() ? type->width * size_of(type->scalar) : size, 'x');
        shape.resize(size, '.');
    }
    return shape;
}

bool is_shared(AddressSpace space) { return space != AddressSpace::unnamed; }

bool has_shadows(const Place& place) {
    return is_shared(place.space) &&
           (place.variable == nullptr || place.space != AddressSpace::constant);
}

} // namespace

std::vector<Span> spans_of(const Expression& object) {
    const Type& type = *object.type.type;
    std::vector<Span> spans;
    for (std::size_t index = 0; index < object.lanes.size(); ++index) {
        const std::size_t size = size_of(type.scalar);
        if (object.lanes[index] < object[0].type->width) {
            spans.push_back(
                {.offset = object.lanes[index] * size, .size = size, .value_offset = index * size});
        }
    }
    if (const std::size_t size = size_of(object.type).value_or(0);
        object.lanes.empty() && size != 0) {
        constexpr std::size_t largest_shape = 4096;
        Span& whole = spans.emplace_back(Span{.size = size, .is_raw = size > largest_shape});
        whole.padding = type.is_vector() ? size - (type.width * size_of(type.scalar)) : 0;
        if (type.is(Type::Kind::record) && !whole.is_raw) {
            whole.shape = shape_of_type(object.type);
            whole.shape.resize(whole.shape.find('.') == std::string::npos ? 0 : size);
        }
    }
    return spans;
}

bool Accesses::matters(const Place& place) {
    // An event can't be chosen by `?:`.
    return (place.object == nullptr || !place.object->type->is(Type::Kind::event)) &&
           (place.variable == nullptr || !place.is_confined || !place.subscripts.empty() ||
            has_shadows(place));
}

Node Accesses::size_of(const Span& span, std::size_t less) {
    return span.computed_size != nullptr ? span.computed_size : shop_.number(span.size - less);
}

Node Accesses::shape_of(const Span& span) {
    const QualifiedType letter{shop_.unit.types.number(Scalar::int8), AddressSpace::constant};
    return span.shape.empty()
               ? shop_.integer(0)
               : shop_.unit.add({.kind = Expression::Kind::string,
                                 .type = {shop_.unit.types.array_of(letter, span.size + 1)},
                                 .location = {},
                                 .text = span.shape,
                                 .is_lvalue = true});
}

Accesses::Checked Accesses::check(const Place& place, std::vector<Span> spans, Action action,
                                  Statements& out) {
    Checked access{place, std::move(spans)};
    if (access.spans.empty()) {
        return access;
    }
    const Options& options = shop_.options;
    const bool writes = action != Action::read && action != Action::atomic_read;
    const Value whole =
        place.variable != nullptr ? origins_.into(nullptr, *place.variable) : place.pointer;
    for (const Span& span : access.spans) {
        const auto shift =
            std::countr_zero(place.own_alignment | span.offset | span.size | span.padding);
        origins_.note(whole.source, {writes, static_cast<unsigned>(shift)});
    }
    const bool needs_shadows = has_shadows(place) && (options.uninitialized || options.races);
    const bool needs_extent =
        options.bounds ? place.variable == nullptr || !place.is_confined : needs_shadows;
    if (needs_extent || needs_shadows) {
        const Node origin = shop_.settle(whole.origin, out);
        const Node start = place.variable != nullptr
                               ? shop_.number(0)
                               : shop_.call("offset", {origin, shop_.wide(whole.node)});
        access.within = {shop_.keep(shop_.operation("+", start, place.offset), out), origin};
    }

    std::vector<Test> tests;
    for (const auto& [index, length, array] :
         options.bounds ? place.subscripts : decltype(place.subscripts)()) {
        const Node site = shop_.site(place.location, {.writes = writes, .name = array});
        tests.push_back(
            {shop_.operation("<", index, shop_.number(length)),
             shop_.call("report_subscript", {shop_.state(), site, index, shop_.number(length)})});
    }
    if (needs_extent) {
        tests.push_back(extent_test(access, writes));
    }
    // No test branches, so that a GPU can start the loads of several accesses together.
    Node all = nullptr;
    const Statement* report = nullptr;
    for (const auto& [passes, call] : tests | std::views::reverse) {
        all = all != nullptr ? shop_.operation("&", passes, all) : passes;
        const Statement* const own = shop_.evaluate(call);
        Statement& choice = shop_.when(passes, report);
        choice.children.push_back(own);
        report = report != nullptr ? &choice : own;
    }
    access.is_inside = all != nullptr ? shop_.keep(all, out) : nullptr;
    if (options.bounds && all != nullptr) {
        access.is_allowed = access.is_inside;
        shop_.report_unless(access.is_allowed, report, out);
    }
    return access;
}

Accesses::Test Accesses::extent_test(const Checked& access, bool writes) {
    const Place& place = access.place;
    const Node origin = access.within.origin;
    const auto [first, last] = std::ranges::minmax_element(access.spans, {}, &Span::offset);
    const Node start = shop_.operation("+", access.within.node, shop_.number(first->offset));
    const Node size =
        first == last ? size_of(*first) : shop_.number(last->offset + last->size - first->offset);
    Node passes = shop_.call("fits", {origin, start, size});
    if (place.variable == nullptr && place.alignment > 1) {
        const Node rest =
            shop_.operation("%", shop_.wide(place.pointer.node), shop_.number(place.alignment));
        passes = shop_.operation("&", passes, shop_.negation(rest));
    }
    return {passes, shop_.call("report_extent",
                               {shop_.state(), shop_.site(place.location, {.writes = writes}),
                                origin, start, size})};
}

/// The site's part of a stamp.
Node Accesses::mark_for(Node site, Action action) {
    std::vector<std::size_t>& sites = shop_.table.stamped_sites;
    const bool has_room = sites.size() < 1U << stamp_site_bits;
    const std::size_t number = has_room ? sites.size() : 1;
    if (has_room) {
        sites.push_back(site->integer);
    }
    const bool is_atomic = action != Action::read && action != Action::write;
    const Node mark =
        shop_.integer(number << stamp_site_shift | (is_atomic ? stamp_atomic : 0), Scalar::uint32);
    ordering_.note_access(Workshop::own(*mark), action == Action::read);
    return mark;
}

void Accesses::shadow_read(const Checked& access, Action action, Statements& out) {
    const Node site = shop_.site(access.place.location, {});
    const bool is_stamped =
        shop_.options.races && action != Action::atomic_update && !access.place.is_quiet;
    const Node mark = is_stamped ? mark_for(site, action) : nullptr;
    for (const Span& span : access.spans) {
        const Node offset = shop_.operation("+", access.within.node, shop_.number(span.offset));
        const Node size = size_of(span, span.padding);
        if (shop_.options.uninitialized && !span.is_raw) {
            shop_.run("expect_written",
                      {shop_.state(), site, access.within.origin, offset, size, shape_of(span)},
                      out);
        }
        if (is_stamped) {
            const bool is_quick =
                access.place.space == AddressSpace::local && !span.is_raw && span.size <= 16;
            shop_.run(is_quick ? "note_local_read" : "note_read",
                      {shop_.state(), site, mark, access.within.origin, offset, size}, out);
        }
    }
}

void Accesses::shadow_write(const Checked& access, Action action, Node value, Statements& out) {
    const bool is_stamped = shop_.options.races;
    const Node site = is_stamped ? shop_.site(access.place.location, {.writes = true}) : nullptr;
    const Node mark = is_stamped ? mark_for(site, action) : nullptr;
    Node bytes = nullptr;
    if (is_stamped && value != nullptr) {
        // Only this copy then needs an address.
        const Node copy = shop_.typing.prefix({}, "&", shop_.keep(value, out));
        bytes = shop_.typing.cast({}, copy, shop_.parameter_of("note_write", 6));
    }
    for (const Span& span : access.spans) {
        const Node offset = shop_.operation("+", access.within.node, shop_.number(span.offset));
        if (shop_.options.uninitialized) {
            shop_.run("mark_written", {access.within.origin, offset, size_of(span)}, out);
        }
        if (is_stamped) {
            const Node own = bytes != nullptr
                                 ? shop_.operation("+", bytes, shop_.number(span.value_offset))
                                 : shop_.integer(0);
            shop_.run("note_write",
                      {shop_.state(), site, mark, access.within.origin, offset,
                       size_of(span, span.padding), own, shape_of(span)},
                      out);
        }
    }
}

void Accesses::shadow(const Checked& access, Action action, Node value, Statements& out) {
    if (access.within.origin == nullptr || !has_shadows(access.place)) {
        return;
    }
    Statements calls;
    if (action != Action::write && action != Action::atomic_write) {
        shadow_read(access, action, calls);
    }
    if (action != Action::read && action != Action::atomic_read) {
        shadow_write(access, action, value, calls);
    }
    shop_.run_if(access.is_inside, std::move(calls), out);
}

Node Accesses::read(const Checked& access, Statements& out) {
    const Node object = access.place.object;
    // Before OpenCL C 2.0, a volatile read is the atomic one.
    const bool is_atomic = object->type.is_volatile && has_shadows(access.place);
    shadow(access, is_atomic ? Action::atomic_read : Action::read, nullptr, out);
    if (is_atomic && shop_.options.races) {
        ordering_.note_acquire();
        shop_.run("pass_atomic", {shop_.state()}, out);
    }
    return shop_.keep(shop_.choice(access.is_allowed, shop_.typing.value_of(object),
                                   shop_.zero(*object->type.type)),
                      out);
}

void Accesses::write(const Checked& access, Node value, Statements& out) {
    shadow(access, Action::write, value, out);
    shop_.run_if(access.is_allowed,
                 {shop_.assign(access.place.object, value, access.place.location)}, out);
}

} // namespace clc::checks
