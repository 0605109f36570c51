#include "building_blocks/group_limit.hpp"
#include "building_blocks/library_program.hpp"
#include "fft/shape.hpp"

#include <kiln/algorithms/fft.hpp>

namespace kiln::algorithms {

template <Real T>
void dft(const Queue& queue, const Buffer<std::complex<T>>& in, const Buffer<std::complex<T>>& out,
         const Extent& shape, Direction direction) {
    using namespace detail;
    const FourierShape checked(shape);
    checked.check(in.size(), out.size());
    const Device device = queue.device();
    const Kernel kernel =
        build_library(device, "dft.cl", {{"REAL", type_name(device, type_of<T>)}}).kernel("dft");
    const bool is_forward = direction == Direction::forward;
    const int sign = is_forward ? 1 : -1;
    const std::size_t group = group_for(device, kernel, 64);

    const auto turn = take_turn(queue);
    Pairs<T> data = in.template as<Pair<T>>();
    for (const auto [length, inner] : checked.axes()) {
        std::vector<Pair<T>> roots(length);
        for (std::size_t step = 0; step < length; ++step) {
            roots[step] = root_of_unity<T>(step, length);
        }
        const Pairs<T> result = queue.allocate<Pair<T>>(data.size());
        const double scale = is_forward ? 1 : 1 / static_cast<double>(length);
        queue.launch(kernel, {.global = round_up(data.size(), group), .local = group}, data, result,
                     data.size(), queue.upload(roots), length, inner, sign, scale);
        data = result;
    }
    queue.copy(data, out.template as<Pair<T>>());
}

template void dft(const Queue&, const Fft<float>::Data&, const Fft<float>::Data&, const Extent&,
                  Direction);
template void dft(const Queue&, const Fft<double>::Data&, const Fft<double>::Data&, const Extent&,
                  Direction);

} // namespace kiln::algorithms
