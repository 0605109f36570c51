#include "libraries/library.hpp"

#include <kiln/opencl.hpp>

#include <boost/compute/algorithm.hpp>
#include <boost/compute/functional.hpp>
#include <boost/compute/lambda.hpp>

namespace bench {
namespace {

namespace compute = boost::compute;
using Problem = ArrayProblem<compute::buffer>;

template <class T>
compute::buffer_iterator<T> at(const compute::buffer& buffer, std::size_t index = 0) {
    return {buffer, index};
}

/// Returns what belongs in `found`.
template <class T> std::ptrdiff_t run_once(const Problem& problem, compute::command_queue& queue) {
    using compute::lambda::_1;
    const auto first = at<T>(problem.in);
    const auto last = at<T>(problem.in, problem.count);
    const auto out = at<T>(problem.out);
    const auto integers = at<int>(problem.second);
    const auto integers_end = at<int>(problem.second, problem.count);
    switch (problem.algorithm) {
    case Algorithm::reduce:
        compute::reduce(first, last, out, queue);
        return 0;
    case Algorithm::scan:
        return compute::inclusive_scan(first, last, out, queue) - out;
    case Algorithm::transform:
        return compute::transform(first, last, at<T>(problem.second), out, compute::plus<T>(),
                                  queue) -
               out;
    case Algorithm::dot:
        compute::transform_reduce(first, last, at<T>(problem.second), out, compute::multiplies<T>(),
                                  compute::plus<T>(), queue);
        return 0;
    case Algorithm::argmin:
        return compute::min_element(first, last, queue) - first;
    case Algorithm::count_if:
        return static_cast<std::ptrdiff_t>(
            compute::count_if(first, last, _1 < problem.limit, queue));
    case Algorithm::copy_if:
        return compute::copy_if(first, last, out, _1 < problem.limit, queue) - out;
    case Algorithm::unique:
        return compute::unique_copy(first, last, out, queue) - out;
    case Algorithm::reduce_by_key:
        return compute::reduce_by_key(integers, integers_end, first, at<int>(problem.second_out),
                                      out, queue)
                   .second -
               out;
    case Algorithm::gather:
        compute::gather(integers, integers_end, first, out, queue);
        return 0;
    case Algorithm::scatter:
        compute::scatter(first, last, integers, out, queue);
        return 0;
    default:
        throw Skipped("Boost.Compute has no such algorithm");
    }
}

/// Boost.Compute sorts in place, so this copies first.
template <class Key> void sort_once(const Problem& problem, compute::command_queue& queue) {
    const auto first = at<Key>(problem.out);
    const auto last = at<Key>(problem.out, problem.count);
    queue.enqueue_copy_buffer(problem.in, problem.out, 0, 0, problem.count * sizeof(Key));
    if (problem.algorithm == Algorithm::sort) {
        compute::sort(first, last, queue);
        return;
    }
    queue.enqueue_copy_buffer(problem.second, problem.second_out, 0, 0,
                              problem.count * problem.other_count);
    problem.other_count == 4
        ? compute::stable_sort_by_key(first, last, at<cl_uint>(problem.second_out), queue)
        : compute::stable_sort_by_key(first, last, at<cl_ulong>(problem.second_out), queue);
}

} // namespace

Library::Run prepare_with_boost(const kiln::Queue& queue, const ArrayProblem<Bytes>& given) {
    const auto wrap = [](const Bytes& buffer) {
        return buffer.empty() ? compute::buffer() : compute::buffer(kiln::opencl::memory(buffer));
    };
    const Problem problem{given.algorithm,    given.type,      given.count,
                          given.other_count,  given.limit,     wrap(given.in),
                          wrap(given.second), wrap(given.out), wrap(given.second_out),
                          wrap(given.found)};
    return {"Boost.Compute", [problem, own = compute::command_queue(kiln::opencl::queue(queue)),
                              is_first = true]() mutable {
                if (problem.algorithm >= Algorithm::sort) {
                    with_any_key(problem.type,
                                 [&](auto key) { sort_once<decltype(key)>(problem, own); });
                    return;
                }
                const auto found =
                    static_cast<cl_uint>(with_each_size(problem.type, [&](auto element) {
                        return run_once<decltype(element)>(problem, own);
                    }));
                // Only the run that is checked pays for putting that on the device.
                if (std::exchange(is_first, false) && problem.found.get() != nullptr) {
                    own.enqueue_write_buffer(problem.found, 0, sizeof found, &found);
                }
            }};
}

} // namespace bench
