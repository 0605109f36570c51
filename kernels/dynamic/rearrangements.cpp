// Selecting, sorting, searching and gathering, for types that are only known at run time.
#include "building_blocks/operands.hpp"
#include "dynamic/typed_call.hpp"

namespace kiln::algorithms::dynamic {
namespace {

using detail::Selection;
using detail::TypedCall;

void select(TypedCall call, const QueueOrGraph& queue, Selection selection, const AnyBuffer& in,
            const AnyBuffer& out, const AnyBuffer& count, const std::string& condition,
            Variables inputs) {
    call.require_type(in.element(), "out", out);
    const detail::Elements from = call.computable("in", in);
    detail::select(queue, selection, from, {out.bytes(), from.element}, call.index("count", count),
                   condition, call.inputs(inputs));
}

void search(const TypedCall& call, const QueueOrGraph& queue, const AnyBuffer& sorted,
            const AnyBuffer& wanted, const AnyBuffer& positions, SortOrder order,
            detail::Bound bound) {
    call.require_type(sorted.element(), "wanted", wanted);
    detail::search(queue, call.scalar("sorted", sorted), TypedCall::storable(wanted),
                   call.index("positions", positions), order, bound);
}

} // namespace

void copy_if(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
             const AnyBuffer& count, const std::string& condition, Variables inputs) {
    select(TypedCall("copy_if"), queue, Selection::copy_if, in, out, count, condition, inputs);
}

void unique(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
            const AnyBuffer& count) {
    TypedCall call("unique");
    call.require(in.element().type().kind != TypeKind::structure, "in", in, "numbers or vectors");
    select(std::move(call), queue, Selection::unique, in, out, count, {}, {});
}

void partition(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
               const AnyBuffer& count, const std::string& condition, Variables inputs) {
    select(TypedCall("partition"), queue, Selection::partition, in, out, count, condition, inputs);
}

void stable_partition(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                      const AnyBuffer& count, const std::string& condition, Variables inputs) {
    select(TypedCall("stable_partition"), queue, Selection::stable_partition, in, out, count,
           condition, inputs);
}

void sort(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, SortOrder order) {
    const TypedCall call("sort");
    call.require_type(in.element(), "out", out);
    detail::sort(queue, call.scalar("in", in), TypedCall::storable(out), order);
}

void sort_by_key(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& values,
                 const AnyBuffer& out_keys, const AnyBuffer& out_values, SortOrder order) {
    const TypedCall call("sort_by_key");
    call.require_type(keys.element(), "out_keys", out_keys);
    call.require_type(values.element(), "out_values", out_values);
    detail::sort_by_key(queue, call.scalar("keys", keys), TypedCall::storable(values),
                        TypedCall::storable(out_keys), TypedCall::storable(out_values), order);
}

void argsort(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& positions,
             SortOrder order) {
    const TypedCall call("argsort");
    detail::argsort(queue, call.scalar("keys", keys), call.index("positions", positions), order);
}

void sort_by(const QueueOrGraph& queue, const AnyBuffer& values, TypeKind key,
             const std::string& expression, Variables inputs, SortOrder order) {
    TypedCall call("sort_by");
    if (key < TypeKind::int8 || key > TypeKind::float64) {
        detail::refuse("sort_by", "its key must be an integer or a float");
    }
    detail::sort_by(queue, call.computable("values", values),
                    TypedCall::DataType::number(key).type(), expression, call.inputs(inputs),
                    order);
}

void lower_bound(const QueueOrGraph& queue, const AnyBuffer& sorted, const AnyBuffer& wanted,
                 const AnyBuffer& positions, SortOrder order) {
    search(TypedCall("lower_bound"), queue, sorted, wanted, positions, order, detail::Bound::lower);
}

void upper_bound(const QueueOrGraph& queue, const AnyBuffer& sorted, const AnyBuffer& wanted,
                 const AnyBuffer& positions, SortOrder order) {
    search(TypedCall("upper_bound"), queue, sorted, wanted, positions, order, detail::Bound::upper);
}

void gather(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& positions,
            const AnyBuffer& out) {
    const TypedCall call("gather");
    call.require_type(in.element(), "out", out);
    detail::gather(queue, TypedCall::storable(in), call.index("positions", positions),
                   TypedCall::storable(out));
}

void scatter(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& positions,
             const AnyBuffer& out) {
    const TypedCall call("scatter");
    call.require_type(in.element(), "out", out);
    detail::scatter(queue, TypedCall::storable(in), call.index("positions", positions),
                    TypedCall::storable(out));
}

} // namespace kiln::algorithms::dynamic
