// The algorithms for buffers whose type is only known at run time; see <kiln/dynamic.hpp>.
//
// Each does what the template of its name does, and throws ArgumentError for types that the
// template wouldn't take. A result is left in a buffer, and no function waits. An expression can
// use a struct that has its fields, each with a name: Kiln writes its definition.
#pragma once

#include <kiln/algorithms.hpp>
#include <kiln/dynamic.hpp>

namespace kiln::algorithms::dynamic {

using kiln::dynamic::AnyBuffer;
using kiln::dynamic::Value;

/// A variable of an expression: a buffer's element at each index, or one value at all of them.
struct Variable {
    std::string name{};
    std::variant<AnyBuffer, Value> given{};
};
using Variables = std::span<const Variable>;

/// Is converted to the accumulator's type, as by `kiln::dynamic::convert`.
using Start = std::optional<Value>;

void transform(const QueueOrGraph& queue, const AnyBuffer& out, const std::string& expression,
               Variables inputs = {});

void reduce(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& result,
            const Operation& operation = Operation::sum(), const Start& start = {});
void inclusive_scan(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                    const Operation& operation = Operation::sum(), const Start& start = {});
void exclusive_scan(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                    const Operation& operation = Operation::sum(), const Start& start = {});
void transform_reduce(const QueueOrGraph& queue, const AnyBuffer& result,
                      const std::string& expression, Variables inputs,
                      const Operation& operation = Operation::sum(), const Start& start = {});
void dot(const QueueOrGraph& queue, const AnyBuffer& x, const AnyBuffer& y,
         const AnyBuffer& result);
void count_if(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& count,
              const std::string& condition, Variables inputs = {});
void argmin(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& position);
void argmax(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& position);

void reduce_segments(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& offsets,
                     const AnyBuffer& out, const Operation& operation = Operation::sum());
void reduce_axis(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                 const Extent& shape, std::size_t axis,
                 const Operation& operation = Operation::sum());
void reduce_by_key(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& values,
                   const AnyBuffer& out_keys, const AnyBuffer& out_values, const AnyBuffer& count,
                   const Operation& operation = Operation::sum());

void copy_if(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
             const AnyBuffer& count, const std::string& condition, Variables inputs = {});
void unique(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
            const AnyBuffer& count);
void partition(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
               const AnyBuffer& count, const std::string& condition, Variables inputs = {});
void stable_partition(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
                      const AnyBuffer& count, const std::string& condition, Variables inputs = {});

/// To sort in place, give each input as its output too.
void sort(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
          SortOrder order = SortOrder::ascending);
void sort_by_key(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& values,
                 const AnyBuffer& out_keys, const AnyBuffer& out_values,
                 SortOrder order = SortOrder::ascending);
void argsort(const QueueOrGraph& queue, const AnyBuffer& keys, const AnyBuffer& positions,
             SortOrder order = SortOrder::ascending);
void sort_by(const QueueOrGraph& queue, const AnyBuffer& values, TypeKind key,
             const std::string& expression, Variables inputs = {},
             SortOrder order = SortOrder::ascending);
void lower_bound(const QueueOrGraph& queue, const AnyBuffer& sorted, const AnyBuffer& wanted,
                 const AnyBuffer& positions, SortOrder order = SortOrder::ascending);
void upper_bound(const QueueOrGraph& queue, const AnyBuffer& sorted, const AnyBuffer& wanted,
                 const AnyBuffer& positions, SortOrder order = SortOrder::ascending);

void gather(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& positions,
            const AnyBuffer& out);
void scatter(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& positions,
             const AnyBuffer& out);
/// For integer elements, `low` and `high` must be integers.
void histogram(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& counts,
               const Value& low, const Value& high);

/// Each does what the generator's function of that name does.
void bits(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out);
void uniform(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out, double low = 0,
             double high = 1);
void normal(const QueueOrGraph& queue, Philox& generator, const AnyBuffer& out, double mean = 0,
            double deviation = 1);

void fft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
         std::optional<AlongAxis> along = {}, Direction direction = Direction::forward);
void rfft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
          std::optional<AlongAxis> along = {});
void irfft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
           const Extent& shape, std::optional<AlongAxis> along = {});
void dft(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out, const Extent& shape,
         Direction direction = Direction::forward);

void transpose(const QueueOrGraph& queue, const AnyBuffer& in, const AnyBuffer& out,
               std::size_t rows, std::size_t columns);
void matmul(const QueueOrGraph& queue, const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c,
            ProductShape shape, const ProductOptions& options = {});

} // namespace kiln::algorithms::dynamic
