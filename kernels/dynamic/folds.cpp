// Transforms, reductions and scans, for types that are only known at run time.
#include "dynamic/typed_call.hpp"

namespace kiln::algorithms::dynamic {
namespace {

using detail::TypedCall;

void scan(TypedCall call, const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
          const Operation& operation, const Start& start, detail::Scan kind) {
    const detail::Elements from = call.computable("in", in);
    const detail::Elements to = call.accumulator_for(in, "out", out);
    detail::scan(queue, from, to, call.start(start, out), operation, kind);
}

} // namespace

void transform(const QueueOrGraph& queue, const AnyBuffer& out, const std::string& expression,
               Variables inputs) {
    TypedCall call("transform");
    detail::transform(queue, call.computable("out", out), expression, call.inputs(inputs));
}

void reduce(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& result,
            const Operation& operation, const Start& start) {
    TypedCall call("reduce");
    const detail::Elements from = call.computable("in", in);
    const detail::Elements to = call.accumulator_for(in, "result", result);
    detail::reduce(queue, from, to, call.start(start, result), operation);
}

void inclusive_scan(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                    const Operation& operation, const Start& start) {
    scan(TypedCall("inclusive_scan"), queue, in, out, operation, start, detail::Scan::inclusive);
}

void exclusive_scan(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                    const Operation& operation, const Start& start) {
    scan(TypedCall("exclusive_scan"), queue, in, out, operation, start, detail::Scan::exclusive);
}

void transform_reduce(const QueueOrGraph& queue, const AnyBuffer& result,
                      const std::string& expression, Variables inputs, const Operation& operation,
                      const Start& start) {
    TypedCall call("transform_reduce");
    detail::transform_reduce(queue, call.computable("result", result), expression,
                             call.inputs(inputs), call.start(start, result), operation);
}

void dot(const QueueOrGraph& queue, const AnyBuffer& x, const AnyBuffer& y,
         const AnyBuffer& result) {
    TypedCall call("dot");
    const bool is_complex = x.element().form() == TypedCall::DataType::Form::complex;
    const detail::Elements left = is_complex ? TypedCall::storable(x) : call.scalar("x", x);
    call.require_type(x.element(), "y", y);
    detail::dot(queue, left, TypedCall::storable(y), call.accumulator_for(x, "result", result));
}

void count_if(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& count,
              const std::string& condition, Variables inputs) {
    TypedCall call("count_if");
    detail::count_if(queue, call.computable("in", in), call.index("count", count), condition,
                     call.inputs(inputs));
}

void argmin(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& position) {
    const TypedCall call("argmin");
    detail::find_extreme(queue, call.scalar("in", in), call.index("position", position),
                         detail::Extreme::least);
}

void argmax(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& position) {
    const TypedCall call("argmax");
    detail::find_extreme(queue, call.scalar("in", in), call.index("position", position),
                         detail::Extreme::greatest);
}

void reduce_segments(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& offsets,
                     const AnyBuffer& out, const Operation& operation) {
    TypedCall call("reduce_segments");
    const detail::Elements from = call.computable("in", in);
    detail::reduce_segments(queue, from, call.index("offsets", offsets),
                            call.accumulator_for(in, "out", out), operation);
}

void reduce_axis(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                 const Extent& shape, std::size_t axis, const Operation& operation) {
    TypedCall call("reduce_axis");
    const detail::Elements from = call.computable("in", in);
    detail::reduce_axis(queue, from, call.accumulator_for(in, "out", out), shape, axis, operation);
}

void reduce_by_key(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& values,
                   const AnyBuffer& out_keys, const AnyBuffer& out_values, const AnyBuffer& count,
                   const Operation& operation) {
    TypedCall call("reduce_by_key");
    const detail::Elements from = call.computable("values", values);
    call.require_type(keys.element(), "out_keys", out_keys);
    detail::reduce_by_key(queue, call.element("keys", keys), from, TypedCall::storable(out_keys),
                          call.accumulator_for(values, "out_values", out_values),
                          call.index("count", count), operation);
}

} // namespace kiln::algorithms::dynamic
