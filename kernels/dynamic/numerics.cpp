// Histograms, random numbers, Fourier transforms and matrices, for types that are only known at run
// time.
#include "dynamic/typed_call.hpp"

#include <cstring>

namespace kiln::algorithms::dynamic {
namespace {

using detail::TypedCall;
using kiln::dynamic::DataType;

/// Calls `work` with a float or a double, as `buffer` has real or complex numbers of those.
template <class Work>
void with_precision(const TypedCall& call, std::string_view name, const AnyBuffer& buffer,
                    DataType::Form form, const Work& work) {
    const bool is_complex = form == DataType::Form::complex;
    const Type type = buffer.element().type();
    call.require(buffer.element().form() == form && type.width == (is_complex ? 2 : 1) &&
                     type.kind >= TypeKind::float32,
                 name, buffer, is_complex ? "complex numbers" : "floats or doubles");
    type.kind == TypeKind::float32 ? work(float{}) : work(double{});
}

} // namespace

void histogram(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& counts,
               const Value& low, const Value& high) {
    const TypedCall call("histogram");
    const detail::Elements from = call.scalar("in", in);
    const auto count_with = [&]<class Edge>(Edge first) {
        Edge last{};
        std::memcpy(&first, call.convert("low", low, type_of<Edge>).data(), sizeof first);
        std::memcpy(&last, call.convert("high", high, type_of<Edge>).data(), sizeof last);
        detail::histogram(queue, from, call.index("counts", counts), first, last);
    };
    switch (from.element.type.kind) {
    case TypeKind::float16:
    case TypeKind::float32:
        return count_with(float{});
    case TypeKind::float64:
        return count_with(double{});
    case TypeKind::uint64:
        return count_with(std::uint64_t{});
    default:
        return count_with(std::int64_t{});
    }
}

void bits(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out) {
    TypedCall("bits").require_type(type_of<std::uint32_t>, "out", out);
    generator.bits(queue, out.bytes().as<std::uint32_t>());
}

void uniform(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out, double low,
             double high) {
    with_precision(TypedCall("uniform"), "out", out, DataType::Form::number, [&]<class T>(T) {
        generator.uniform(queue, out.bytes().as<T>(), static_cast<T>(low), static_cast<T>(high));
    });
}

void normal(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out, double mean,
            double deviation) {
    with_precision(TypedCall("normal"), "out", out, DataType::Form::number, [&]<class T>(T) {
        generator.normal(queue, out.bytes().as<T>(), static_cast<T>(mean),
                         static_cast<T>(deviation));
    });
}

void fft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
         std::optional<AlongAxis> along, Direction direction) {
    const TypedCall call("fft");
    with_precision(call, "in", in, DataType::Form::complex, [&]<class T>(T) {
        call.require_type(in.element(), "out", out);
        detail::RawFft<T>(queue.device(), shape, along, detail::Signal::complex)
            .run(queue, in.bytes(), out.bytes(), direction);
    });
}

void dft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
         Direction direction) {
    const TypedCall call("dft");
    with_precision(call, "in", in, DataType::Form::complex, [&]<class T>(T) {
        call.require_type(in.element(), "out", out);
        algorithms::dft(queue, in.bytes().as<std::complex<T>>(), out.bytes().as<std::complex<T>>(),
                        shape, direction);
    });
}

void rfft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
          std::optional<AlongAxis> along) {
    const TypedCall call("rfft");
    with_precision(call, "in", in, DataType::Form::number, [&]<class T>(T) {
        call.require_type(DataType::complex(type_of<T>.kind), "out", out);
        detail::RawFft<T>(queue.device(), shape, along, detail::Signal::real)
            .run(queue, in.bytes(), out.bytes(), Direction::forward);
    });
}

void irfft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
           const Extent& shape, std::optional<AlongAxis> along) {
    const TypedCall call("irfft");
    with_precision(call, "in", in, DataType::Form::complex, [&]<class T>(T) {
        call.require_type(type_of<T>, "out", out);
        detail::RawFft<T>(queue.device(), shape, along, detail::Signal::real)
            .run(queue, in.bytes(), out.bytes(), Direction::inverse);
    });
}

void transpose(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
               std::size_t rows, std::size_t columns) {
    const TypedCall call("transpose");
    call.require(in.element().size() <= 256, "in", in, "elements of at most 256 bytes");
    call.require_type(in.element(), "out", out);
    detail::transpose(queue, in.bytes(), out.bytes(), in.element().size(), rows, columns);
}

void matmul(const QueueOrGraph& queue, const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c,
            ProductShape shape, const ProductOptions& options) {
    const TypedCall call("matmul");
    const Type type = a.element().type();
    call.require(type.kind >= TypeKind::float16 && type.kind <= TypeKind::float64 &&
                     type.width == 1,
                 "a", a, "halves, floats or doubles");
    call.require_type(a.element(), "b", b);
    call.require_type(a.element(), "c", c);
    detail::matmul(queue, TypedCall::storable(a), TypedCall::storable(b), TypedCall::storable(c),
                   shape, options, Tuning::remembered);
}

} // namespace kiln::algorithms::dynamic
