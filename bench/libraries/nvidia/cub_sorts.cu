#include "module.hpp"

#include <cub/device/device_radix_sort.cuh>

int nvidia_sort(void* scratch, std::size_t* scratch_size, const bench::ArrayProblem<void*>* problem,
                void* stream) {
    const int count = static_cast<int>(problem->count);
    const auto on = static_cast<cudaStream_t>(stream);
    return bench::with_any_key(problem->type, [&](auto key) -> int {
        using Key = decltype(key);
        const auto* const in = static_cast<const Key*>(problem->in);
        auto* const out = static_cast<Key*>(problem->out);
        const auto with_values = [&](auto value) {
            using Value = decltype(value);
            return cub::DeviceRadixSort::SortPairs(
                scratch, *scratch_size, in, out, static_cast<const Value*>(problem->second),
                static_cast<Value*>(problem->second_out), count, 0, 8 * sizeof key, on);
        };
        if (problem->algorithm == bench::Algorithm::sort) {
            return cub::DeviceRadixSort::SortKeys(scratch, *scratch_size, in, out, count, 0,
                                                  8 * sizeof key, on);
        }
        return problem->other_count == 4 ? with_values(std::uint32_t{})
                                         : with_values(std::uint64_t{});
    });
}
