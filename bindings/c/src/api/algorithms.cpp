#include <kiln/c/algorithms.h>

#include "boundary/launch_arguments.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

#include <kiln/algorithms/dynamic.hpp>

namespace kiln::c {
namespace {

namespace library = algorithms::dynamic;

algorithms::QueueOrGraph queue_or_graph(kiln_handle queue) {
    switch (kind_of(queue)) {
    case Kind::queue:
        return *Use<kiln_queue>(queue, "queue");
    case Kind::graph:
        return Use<kiln_graph>(queue, "queue")->graph;
    default:
        reject_handle(queue, "queue", "a kiln_queue or a kiln_graph");
    }
}

std::vector<library::Variable> variables_of(const kiln_input* inputs, std::size_t count) {
    std::vector<library::Variable> variables;
    for (const kiln_input& input : list_of(inputs, count, "inputs")) {
        library::Variable& variable = variables.emplace_back();
        variable.name = text_of(input.name, "inputs.name");
        if (input.value.kind == KILN_ARGUMENT_BUFFER) {
            variable.given = *Use<kiln_buffer>(input.value.pointer, variable.name);
        } else {
            variable.given = value_of(input.value, variable.name);
        }
    }
    return variables;
}

algorithms::Operation operation_of(const kiln_operation* operation) {
    algorithms::Operation made = algorithms::Operation::sum();
    if (operation != nullptr) {
        made.expression = text_of(operation->expression, "operation.expression");
        made.identity = text_of(operation->identity, "operation.identity");
        made.commutes = operation->commutes != 0;
    }
    return made;
}

/// The C form of a predefined operation. Its texts are never destroyed.
template <algorithms::Operation (*make_operation)()> const kiln_operation* predefined() {
    static const algorithms::Operation& operation = *new algorithms::Operation(make_operation());
    static const kiln_operation result{operation.expression.c_str(), operation.identity.c_str(),
                                       operation.commutes};
    return &result;
}

library::Start start_of(const kiln_argument* start) {
    return start != nullptr ? library::Start(value_of(*start, "start")) : std::nullopt;
}

algorithms::SortOrder order_of(kiln_sort_order order) {
    return choice_of(order, algorithms::SortOrder::descending, "order");
}

TypeKind key_of(kiln_type key) {
    const dynamic::DataType& type = type_of(key, "key");
    if (key < KILN_INT8 || key > KILN_FLOAT64) {
        reject("key", "is " + to_string(type) + ", which is no integer or floating scalar");
    }
    return type.type().kind;
}

std::optional<algorithms::AlongAxis> along(std::int32_t axis) {
    if (axis < KILN_ALL_AXES) {
        reject("axis", "is negative");
    }
    if (axis == KILN_ALL_AXES) {
        return std::nullopt;
    }
    return algorithms::AlongAxis{static_cast<std::size_t>(axis)};
}

/// Calls `draw` with the generator in its C++ form, and advances the one of C.
template <class Draw> void draw_from(kiln_philox* generator, const Draw& draw) {
    kiln_philox& given = required(generator, "generator");
    algorithms::Philox philox{.seed = given.seed, .stream = given.stream, .block = given.block};
    draw(philox);
    given.block = philox.block;
}

algorithms::ProductOptions product_options_of(const kiln_matmul_options* options) {
    if (options == nullptr) {
        return {};
    }
    check_struct_size(options->struct_size, sizeof *options, "options");
    const auto stride = [](std::size_t given) {
        return given == KILN_PACKED_STRIDE ? std::nullopt : std::optional(given);
    };
    return {.transpose_a = options->transpose_a != 0,
            .transpose_b = options->transpose_b != 0,
            .alpha = options->alpha,
            .beta = options->beta,
            .lda = options->lda,
            .ldb = options->ldb,
            .ldc = options->ldc,
            .batch = options->batch,
            .stride_a = stride(options->stride_a),
            .stride_b = stride(options->stride_b),
            .stride_c = stride(options->stride_c)};
}

} // namespace
} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_transform(kiln_handle queue, kiln_buffer out, const char* expression,
                           const kiln_input* inputs, size_t input_count) {
    return guarded(__func__, [&] {
        library::transform(queue_or_graph(queue), *use(out, "out"),
                           text_of(expression, "expression"), variables_of(inputs, input_count));
    });
}

const kiln_operation* kiln_operation_sum() {
    return predefined<kiln::algorithms::Operation::sum>();
}

const kiln_operation* kiln_operation_product() {
    return predefined<kiln::algorithms::Operation::product>();
}

const kiln_operation* kiln_operation_minimum() {
    return predefined<kiln::algorithms::Operation::minimum>();
}

const kiln_operation* kiln_operation_maximum() {
    return predefined<kiln::algorithms::Operation::maximum>();
}

kiln_status kiln_reduce(kiln_handle queue, kiln_buffer in, kiln_buffer result,
                        const kiln_operation* operation, const kiln_argument* start) {
    return guarded(__func__, [&] {
        library::reduce(queue_or_graph(queue), *use(in, "in"), *use(result, "result"),
                        operation_of(operation), start_of(start));
    });
}

kiln_status kiln_inclusive_scan(kiln_handle queue, kiln_buffer in, kiln_buffer out,
                                const kiln_operation* operation, const kiln_argument* start) {
    return guarded(__func__, [&] {
        library::inclusive_scan(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                                operation_of(operation), start_of(start));
    });
}

kiln_status kiln_exclusive_scan(kiln_handle queue, kiln_buffer in, kiln_buffer out,
                                const kiln_operation* operation, const kiln_argument* start) {
    return guarded(__func__, [&] {
        library::exclusive_scan(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                                operation_of(operation), start_of(start));
    });
}

kiln_status kiln_transform_reduce(kiln_handle queue, kiln_buffer result, const char* expression,
                                  const kiln_input* inputs, size_t input_count,
                                  const kiln_operation* operation, const kiln_argument* start) {
    return guarded(__func__, [&] {
        library::transform_reduce(
            queue_or_graph(queue), *use(result, "result"), text_of(expression, "expression"),
            variables_of(inputs, input_count), operation_of(operation), start_of(start));
    });
}

kiln_status kiln_dot(kiln_handle queue, kiln_buffer x, kiln_buffer y, kiln_buffer result) {
    return guarded(__func__, [&] {
        library::dot(queue_or_graph(queue), *use(x, "x"), *use(y, "y"), *use(result, "result"));
    });
}

kiln_status kiln_count_if(kiln_handle queue, kiln_buffer in, kiln_buffer count,
                          const char* condition, const kiln_input* inputs, size_t input_count) {
    return guarded(__func__, [&] {
        library::count_if(queue_or_graph(queue), *use(in, "in"), *use(count, "count"),
                          text_of(condition, "condition"), variables_of(inputs, input_count));
    });
}

kiln_status kiln_argmin(kiln_handle queue, kiln_buffer in, kiln_buffer position) {
    return guarded(__func__, [&] {
        library::argmin(queue_or_graph(queue), *use(in, "in"), *use(position, "position"));
    });
}

kiln_status kiln_argmax(kiln_handle queue, kiln_buffer in, kiln_buffer position) {
    return guarded(__func__, [&] {
        library::argmax(queue_or_graph(queue), *use(in, "in"), *use(position, "position"));
    });
}

kiln_status kiln_reduce_segments(kiln_handle queue, kiln_buffer in, kiln_buffer offsets,
                                 kiln_buffer out, const kiln_operation* operation) {
    return guarded(__func__, [&] {
        library::reduce_segments(queue_or_graph(queue), *use(in, "in"), *use(offsets, "offsets"),
                                 *use(out, "out"), operation_of(operation));
    });
}

kiln_status kiln_reduce_axis(kiln_handle queue, kiln_buffer in, kiln_buffer out,
                             const size_t* shape, size_t dimensions, size_t axis,
                             const kiln_operation* operation) {
    return guarded(__func__, [&] {
        library::reduce_axis(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                             extent_of(shape, dimensions, "shape"), axis, operation_of(operation));
    });
}

kiln_status kiln_reduce_by_key(kiln_handle queue, kiln_buffer keys, kiln_buffer values,
                               kiln_buffer out_keys, kiln_buffer out_values, kiln_buffer count,
                               const kiln_operation* operation) {
    return guarded(__func__, [&] {
        library::reduce_by_key(queue_or_graph(queue), *use(keys, "keys"), *use(values, "values"),
                               *use(out_keys, "out_keys"), *use(out_values, "out_values"),
                               *use(count, "count"), operation_of(operation));
    });
}

kiln_status kiln_copy_if(kiln_handle queue, kiln_buffer in, kiln_buffer out, kiln_buffer count,
                         const char* condition, const kiln_input* inputs, size_t input_count) {
    return guarded(__func__, [&] {
        library::copy_if(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                         *use(count, "count"), text_of(condition, "condition"),
                         variables_of(inputs, input_count));
    });
}

kiln_status kiln_unique(kiln_handle queue, kiln_buffer in, kiln_buffer out, kiln_buffer count) {
    return guarded(__func__, [&] {
        library::unique(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                        *use(count, "count"));
    });
}

kiln_status kiln_partition(kiln_handle queue, kiln_buffer in, kiln_buffer out, kiln_buffer count,
                           const char* condition, const kiln_input* inputs, size_t input_count) {
    return guarded(__func__, [&] {
        library::partition(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                           *use(count, "count"), text_of(condition, "condition"),
                           variables_of(inputs, input_count));
    });
}

kiln_status kiln_stable_partition(kiln_handle queue, kiln_buffer in, kiln_buffer out,
                                  kiln_buffer count, const char* condition,
                                  const kiln_input* inputs, size_t input_count) {
    return guarded(__func__, [&] {
        library::stable_partition(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                                  *use(count, "count"), text_of(condition, "condition"),
                                  variables_of(inputs, input_count));
    });
}

kiln_status kiln_sort(kiln_handle queue, kiln_buffer in, kiln_buffer out, kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::sort(queue_or_graph(queue), *use(in, "in"), *use(out, "out"), order_of(order));
    });
}

kiln_status kiln_sort_by_key(kiln_handle queue, kiln_buffer keys, kiln_buffer values,
                             kiln_buffer out_keys, kiln_buffer out_values, kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::sort_by_key(queue_or_graph(queue), *use(keys, "keys"), *use(values, "values"),
                             *use(out_keys, "out_keys"), *use(out_values, "out_values"),
                             order_of(order));
    });
}

kiln_status kiln_argsort(kiln_handle queue, kiln_buffer keys, kiln_buffer positions,
                         kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::argsort(queue_or_graph(queue), *use(keys, "keys"), *use(positions, "positions"),
                         order_of(order));
    });
}

kiln_status kiln_sort_by(kiln_handle queue, kiln_buffer values, kiln_type key,
                         const char* expression, const kiln_input* inputs, size_t input_count,
                         kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::sort_by(queue_or_graph(queue), *use(values, "values"), key_of(key),
                         text_of(expression, "expression"), variables_of(inputs, input_count),
                         order_of(order));
    });
}

kiln_status kiln_lower_bound(kiln_handle queue, kiln_buffer sorted, kiln_buffer wanted,
                             kiln_buffer positions, kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::lower_bound(queue_or_graph(queue), *use(sorted, "sorted"), *use(wanted, "wanted"),
                             *use(positions, "positions"), order_of(order));
    });
}

kiln_status kiln_upper_bound(kiln_handle queue, kiln_buffer sorted, kiln_buffer wanted,
                             kiln_buffer positions, kiln_sort_order order) {
    return guarded(__func__, [&] {
        library::upper_bound(queue_or_graph(queue), *use(sorted, "sorted"), *use(wanted, "wanted"),
                             *use(positions, "positions"), order_of(order));
    });
}

kiln_status kiln_gather(kiln_handle queue, kiln_buffer in, kiln_buffer positions, kiln_buffer out) {
    return guarded(__func__, [&] {
        library::gather(queue_or_graph(queue), *use(in, "in"), *use(positions, "positions"),
                        *use(out, "out"));
    });
}

kiln_status kiln_scatter(kiln_handle queue, kiln_buffer in, kiln_buffer positions,
                         kiln_buffer out) {
    return guarded(__func__, [&] {
        library::scatter(queue_or_graph(queue), *use(in, "in"), *use(positions, "positions"),
                         *use(out, "out"));
    });
}

kiln_status kiln_histogram(kiln_handle queue, kiln_buffer in, kiln_buffer counts,
                           const kiln_argument* low, const kiln_argument* high) {
    return guarded(__func__, [&] {
        library::histogram(queue_or_graph(queue), *use(in, "in"), *use(counts, "counts"),
                           value_of(required(low, "low"), "low"),
                           value_of(required(high, "high"), "high"));
    });
}

kiln_status kiln_random_bits(kiln_handle queue, kiln_philox* generator, kiln_buffer out) {
    return guarded(__func__, [&] {
        draw_from(generator, [&](kiln::algorithms::Philox& philox) {
            library::bits(queue_or_graph(queue), philox, *use(out, "out"));
        });
    });
}

kiln_status kiln_random_uniform(kiln_handle queue, kiln_philox* generator, kiln_buffer out,
                                double low, double high) {
    return guarded(__func__, [&] {
        draw_from(generator, [&](kiln::algorithms::Philox& philox) {
            library::uniform(queue_or_graph(queue), philox, *use(out, "out"), low, high);
        });
    });
}

kiln_status kiln_random_normal(kiln_handle queue, kiln_philox* generator, kiln_buffer out,
                               double mean, double deviation) {
    return guarded(__func__, [&] {
        draw_from(generator, [&](kiln::algorithms::Philox& philox) {
            library::normal(queue_or_graph(queue), philox, *use(out, "out"), mean, deviation);
        });
    });
}

kiln_status kiln_fft(kiln_handle queue, kiln_buffer in, kiln_buffer out, const size_t* shape,
                     size_t dimensions, int32_t axis, kiln_direction direction) {
    return guarded(__func__, [&] {
        library::fft(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                     extent_of(shape, dimensions, "shape"), along(axis),
                     choice_of(direction, kiln::algorithms::Direction::inverse, "direction"));
    });
}

kiln_status kiln_rfft(kiln_handle queue, kiln_buffer in, kiln_buffer out, const size_t* shape,
                      size_t dimensions, int32_t axis) {
    return guarded(__func__, [&] {
        library::rfft(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                      extent_of(shape, dimensions, "shape"), along(axis));
    });
}

kiln_status kiln_irfft(kiln_handle queue, kiln_buffer in, kiln_buffer out, const size_t* shape,
                       size_t dimensions, int32_t axis) {
    return guarded(__func__, [&] {
        library::irfft(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                       extent_of(shape, dimensions, "shape"), along(axis));
    });
}

kiln_status kiln_dft(kiln_handle queue, kiln_buffer in, kiln_buffer out, const size_t* shape,
                     size_t dimensions, kiln_direction direction) {
    return guarded(__func__, [&] {
        library::dft(queue_or_graph(queue), *use(in, "in"), *use(out, "out"),
                     extent_of(shape, dimensions, "shape"),
                     choice_of(direction, kiln::algorithms::Direction::inverse, "direction"));
    });
}

kiln_status kiln_transpose(kiln_handle queue, kiln_buffer in, kiln_buffer out, size_t rows,
                           size_t columns) {
    return guarded(__func__, [&] {
        library::transpose(queue_or_graph(queue), *use(in, "in"), *use(out, "out"), rows, columns);
    });
}

kiln_status kiln_matmul_options_init(kiln_matmul_options* options, size_t size) {
    return guarded(__func__, [&] {
        check_struct_size(size, sizeof *options, "options");
        output(options, "options");
        options->struct_size = size;
        options->alpha = 1;
        options->batch = 1;
        options->stride_a = options->stride_b = options->stride_c = KILN_PACKED_STRIDE;
    });
}

kiln_status kiln_matmul(kiln_handle queue, kiln_buffer a, kiln_buffer b, kiln_buffer c, size_t m,
                        size_t n, size_t k, const kiln_matmul_options* options) {
    return guarded(__func__, [&] {
        library::matmul(queue_or_graph(queue), *use(a, "a"), *use(b, "b"), *use(c, "c"), {m, n, k},
                        product_options_of(options));
    });
}
