// The part of Rewriter for the built-ins that access memory, or order the accesses of others.
#include "base/text/words.hpp"
#include "compiler/passes/checks/rewriter.hpp"

#include <algorithm>

namespace clc::checks {

struct Rewriter::BuiltInCall {
    const Expression& original;
    /// A pointer has its own address space here, and the type that the built-in takes.
    std::vector<Value> arguments;

    const std::string& name() const { return original.built_in->name; }
    const QualifiedType& behind(std::size_t pointer) const {
        return arguments[pointer].node->type->element;
    }
};

Value Rewriter::built_in(const Expression& original, Statements& out) {
    const BuiltIn& called = *original.built_in;
    const std::string& name = called.name;
    const bool is_dropped = dropped_ == &original;
    if (called.form == CallForm::address_cast) {
        const Value pointer = value(original[0], out);
        return origins_.convert(pointer, shop_.with_operands(original, {pointer.node}), out);
    }
    if (called.form == CallForm::print || name == "__builtin_astype") {
        // printf's format must stay a literal.
        Operands operands = original.operands;
        for (Node& operand : operands) {
            const bool is_text =
                called.form == CallForm::print && operand->type->is(Type::Kind::pointer) &&
                effects_.of(*operand).accesses.empty() && !effects_.of(*operand).is_costly;
            operand = is_text ? operand : shop_.settle(value(*operand, out).node, out);
        }
        const Node result = shop_.keep(shop_.with_operands(original, operands), out);
        return result->type->is(Type::Kind::pointer) ? origins_.recall(result, out) : Value{result};
    }

    // A pointer argument is converted to one that has no address space.
    Operands given = original.operands;
    bool takes_memory = false;
    for (Node& operand : given) {
        takes_memory = takes_memory || operand->type->is(Type::Kind::pointer) ||
                       operand->type->is(Type::Kind::image);
        if (operand->type->is(Type::Kind::pointer)) {
            const Node own = &(*operand)[0];
            QualifiedType element =
                own->type->is(Type::Kind::pointer) ? own->type->element : QualifiedType();
            element.type = operand->type->element.type;
            operand = shop_.typing.cast(own->location, own, {shop_.unit.types.pointer_to(element)});
        }
    }
    BuiltInCall call{original, values({given.data(), given.size()}, out)};
    const bool is_barrier = name.ends_with("barrier");
    if (!takes_memory && !is_barrier) {
        Operands operands;
        std::ranges::transform(call.arguments, std::back_inserter(operands), &Value::node);
        const Node node = shop_.with_operands(original, operands);
        const bool has_effect =
            called.observes.needs_stack || original.type->is(Type::Kind::nothing);
        return {has_effect ? shop_.keep(node, out) : node};
    }
    for (Value& argument : call.arguments) {
        argument.node = is_barrier ? argument.node : shop_.settle(argument.node, out);
    }
    return checked_call(call, is_dropped, out);
}

Value Rewriter::checked_call(BuiltInCall& call, bool is_dropped, Statements& out) {
    const Expression& original = call.original;
    const std::string& name = call.name();
    if (name.ends_with("barrier")) {
        finish(call, nullptr, out);
        if (name == "sub_group_barrier") {
            ordering_.note_release();
            shop_.run("pass_sub_group_barrier", {shop_.state()}, out);
        } else {
            shop_.run("pass_barrier", {shop_.state(), call.arguments[0].node}, out);
        }
        return {shop_.nothing()};
    }
    if (name == "wait_group_events") {
        shop_.run("wait_for_copies", {shop_.state()}, out);
        return {shop_.nothing()};
    }
    if (name.starts_with("__builtin_mem")) {
        const Node result = memory_function(call, out);
        return name == "__builtin_memcmp" ? Value{result} : origins_.recall(result, out);
    }
    const bool takes_image = original[0].type->is(Type::Kind::image);
    if (takes_image || name == "prefetch" || name == "get_fence") {
        const bool has_sampler =
            call.arguments.size() > 1 && original[1].type->is(Type::Kind::sampler);
        const bool is_pixel =
            (name.starts_with("read_image") && !has_sampler) || name.starts_with("write_image");
        return {finish(call, is_pixel && shop_.options.bounds ? pixel_access(call, out) : nullptr,
                       out)};
    }
    if (name.starts_with("vload") || name.starts_with("vstore")) {
        return {vector_access(call, out)};
    }
    if (name.starts_with("atom")) {
        return {atomic(call, is_dropped, out)};
    }
    if (name.starts_with("async_")) {
        return {group_copy(call, out)};
    }
    return {name.starts_with("intel_") ? sub_group_block(call, out)
                                       : with_second_result(call, out)};
}

/// Makes the call itself, if it is allowed. Otherwise its result is 0.
Node Rewriter::finish(const BuiltInCall& call, Node is_allowed, Statements& out) {
    Operands operands;
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
        const Expression& was = call.original[index];
        const Node node = call.arguments[index].node;
        operands.push_back(was.type->is(Type::Kind::pointer) ? shop_.with_operands(was, {node})
                                                             : node);
    }
    const Node node = shop_.with_operands(call.original, operands);
    if (node->type->is(Type::Kind::nothing)) {
        shop_.run_if(is_allowed, {shop_.evaluate(node, node->location)}, out);
        return shop_.nothing();
    }
    return shop_.keep(shop_.choice(is_allowed, node, shop_.zero(*node->type.type)), out);
}

Place Rewriter::bytes_at(const BuiltInCall& call, std::size_t pointer, Node offset,
                         std::size_t alignment) {
    return {.location = call.original.location,
            .space = innermost(call.behind(pointer)).space,
            .pointer = call.arguments[pointer],
            .alignment = alignment,
            .offset = offset,
            .own_alignment = alignment,
            .is_quiet = call.behind(pointer).space == AddressSpace::local &&
                        quiet_reads_.contains(&call.original)};
}

/// vload, vstore and their forms for halves.
Node Rewriter::vector_access(BuiltInCall& call, Statements& out) {
    const bool is_store = call.name().starts_with("vstore");
    const bool is_aligned = call.name().find("a_half") != std::string::npos;
    const std::size_t pointer = call.arguments.size() - 1;
    const std::size_t lanes = (is_store ? call.original[0].type : call.original.type)->width;
    const std::size_t lane = size_of(call.behind(pointer)->scalar);
    const std::size_t step = (is_aligned && lanes == 3 ? 4 : lanes) * lane;
    const Node offset = shop_.operation("*", call.arguments[pointer - 1].node, shop_.number(step));
    // Programs give `vloada_half` arrays of shorts, and the drivers that are known take those.
    const AddressSpace space = call.behind(pointer).space;
    const bool is_in_buffer = space == AddressSpace::global || space == AddressSpace::constant;
    const Place target = bytes_at(call, pointer, offset, is_aligned && is_in_buffer ? step : lane);
    const Action action = is_store ? Action::write : Action::read;
    const Accesses::Checked access = accesses_.check(target, {{.size = lanes * lane}}, action, out);

    Node stored = is_store ? call.arguments[0].node : nullptr;
    if (is_store && shop_.options.races && stored->type->scalar != call.behind(pointer)->scalar) {
        // What is compared with the writes of others is the halves.
        stored = shop_.temporary(*shop_.unit.types.number(Scalar::uint16, 16), nullptr, out);
        const QualifiedType halves{shop_.unit.types.pointer_to({call.behind(pointer).type})};
        const Node place = shop_.typing.cast({}, shop_.typing.prefix({}, "&", stored), halves);
        finish({call.original, {call.arguments[0], {shop_.number(0)}, {place}}}, nullptr, out);
    }
    accesses_.shadow(access, action, stored, out);
    return finish(call, access.is_allowed, out);
}

Node Rewriter::atomic(BuiltInCall& call, bool is_dropped, Statements& out) {
    const std::string_view name = call.original.built_in->function;
    const auto is = [&](std::string_view word) {
        return name.find(word) != std::string_view::npos;
    };
    const bool compares = is("cmpxchg") || is("compare_exchange");
    const bool only_writes =
        is("store") || is("clear") || (is_dropped && !compares && (is("xchg") || is("exchange")));
    Action action = only_writes ? Action::atomic_write : Action::atomic_update;
    action = is("load") ? Action::atomic_read : action;
    action = is("init") ? Action::write : action;

    // The value that C11's compare-exchange expects is read, and written if it was wrong.
    std::optional<Place> expected;
    Node guess = nullptr;
    if (is("compare_exchange")) {
        expected = element(call.arguments[1], shop_.integer(0), alignment_of(call.behind(1)),
                           call.original.location, out);
        guess = shop_.keep(read(*expected, out).node, out);
        call.arguments[1] = {shop_.typing.prefix({}, "&", guess)};
    }
    const std::size_t size = size_of(call.behind(0)->scalar);
    const Place target = bytes_at(call, 0, shop_.number(0), size);
    const Accesses::Checked access = accesses_.check(target, {{.size = size}}, action, out);
    accesses_.shadow(access, action, action == Action::write ? call.arguments[1].node : nullptr,
                     out);
    const Node result = finish(call, access.is_allowed, out);
    if (Statements update; expected) {
        write(*expected, {guess}, update);
        shop_.run_if(shop_.negation(result), std::move(update), out);
    }

    if (compares) {
        ordering_.note_compare_exchange();
    }
    if (action != Action::atomic_read && action != Action::write) {
        ordering_.note_release();
    }
    if (!is_dropped && !result->type->is(Type::Kind::nothing) && shop_.options.races) {
        ordering_.note_acquire();
        shop_.run("pass_atomic", {shop_.state()}, out);
    }
    return result;
}

/// memcpy and its relatives.
Node Rewriter::memory_function(BuiltInCall& call, Statements& out) {
    const Node size = call.arguments[2].node;
    Statements checks;
    const Node is_allowed = shop_.keep(shop_.integer(1), out);
    for (std::size_t pointer = 0; pointer < 2 && call.arguments[pointer].origin != nullptr;
         ++pointer) {
        const Action action =
            pointer == 0 && call.name() != "__builtin_memcmp" ? Action::write : Action::read;
        const Place target = bytes_at(call, pointer, shop_.number(0), 1);
        const Accesses::Checked access =
            accesses_.check(target, {{.computed_size = size, .is_raw = true}}, action, checks);
        accesses_.shadow(access, action, nullptr, checks);
        if (access.is_allowed != nullptr) {
            checks.push_back(shop_.assign(is_allowed, shop_.both(is_allowed, access.is_allowed)));
        }
    }
    shop_.run_if(size, std::move(checks), out);
    return finish(call, is_allowed, out);
}

/// An asynchronous copy becomes a loop, of which each work-item does its share.
Node Rewriter::group_copy(const BuiltInCall& call, Statements& out) {
    const Location where = call.original.location;
    const Node at = shop_.keep(shop_.wide(shop_.call("item_in_group", {})), out);
    Statement& body = shop_.block();
    const auto side = [&](std::size_t pointer) {
        const bool is_strided =
            call.arguments.size() == 5 && call.behind(pointer).space != AddressSpace::local;
        return element(call.arguments[pointer],
                       is_strided ? shop_.operation("*", at, call.arguments[3].node) : at,
                       alignment_of(call.behind(pointer)), where, body.children);
    };
    const Value moved = read(side(1), body.children);
    write(side(0), moved, body.children);

    Statement& loop = shop_.statement(Statement::Kind::for_loop, where);
    loop.value = shop_.operation("<", at, call.arguments[2].node);
    loop.step = shop_.typing.assignment(where, "+=", at, shop_.call("items_in_group", {}));
    loop.children = {shop_.evaluate(nullptr), &body};
    shop_.run("switch_role", {shop_.state()}, out);
    out.push_back(&loop);
    shop_.run("switch_role", {shop_.state()}, out);
    return call.arguments.back().node;
}

/// Intel's block functions become plain accesses: lane k is k sub-groups further on.
Node Rewriter::sub_group_block(const BuiltInCall& call, Statements& out) {
    const bool is_read = call.arguments.size() == 1;
    const Node block =
        is_read ? shop_.temporary(*call.original.type.type, nullptr, out) : call.arguments[1].node;
    for (unsigned lane = 0; lane < block->type->width; ++lane) {
        const Node first =
            shop_.operation("*", shop_.built_in("get_max_sub_group_size", {}), shop_.integer(lane));
        const Node index =
            shop_.operation("+", first, shop_.built_in("get_sub_group_local_id", {}));
        const Place word =
            element(call.arguments[0], index, sizeof(std::uint32_t), call.original.location, out);
        const Node own =
            block->type->is_vector()
                ? shop_.typing.member({Token::Kind::identifier, 's' + std::to_string(lane)}, block)
                : block;
        is_read ? out.push_back(shop_.assign(own, read(word, out).node)) : write(word, {own}, out);
    }
    return is_read ? block : shop_.nothing();
}

/// Whether the pixel is in its image.
Node Rewriter::pixel_access(const BuiltInCall& call, Statements& out) {
    const Node image = call.arguments[0].node;
    const Node at = call.arguments[1].node;
    const std::string_view kind = image->type->name;
    std::vector<std::string> extents{"get_image_width", "get_image_height", "get_image_depth"};
    extents.resize(static_cast<std::size_t>(kind[std::string_view("image").size()] - '0'));
    if (kind.ends_with("array_t")) {
        extents.emplace_back("get_image_array_size");
    }
    Operands arguments{
        shop_.state(),
        shop_.site(call.original.location,
                   {.writes = call.name().starts_with("write"),
                    .name = image->variable != nullptr ? image->variable->name : "...",
                    .axes = extents.size()})};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (axis >= extents.size()) {
            arguments.insert(arguments.end(), {shop_.integer(0), shop_.integer(1)});
            continue;
        }
        const Token lane{Token::Kind::identifier, 's' + std::to_string(axis)};
        arguments.push_back(at->type->is_vector() ? shop_.typing.member(lane, at) : at);
        arguments.push_back(shop_.built_in(extents[axis], {image}));
    }
    return shop_.keep(shop_.call("check_pixel", std::move(arguments)), out);
}

/// A function such as sincos, whose last argument points to where its second result goes.
Node Rewriter::with_second_result(BuiltInCall& call, Statements& out) {
    const QualifiedType& type = call.behind(call.arguments.size() - 1);
    const Place target = element(call.arguments.back(), shop_.integer(0), alignment_of(type),
                                 call.original.location, out);
    const Node second = shop_.temporary(*type.type, nullptr, out);
    call.arguments.back() = {shop_.typing.prefix({}, "&", second)};
    const Node result = finish(call, nullptr, out);
    write(target, {second}, out);
    return result;
}

} // namespace clc::checks
