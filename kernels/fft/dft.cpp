#include "fft/shape.hpp"
#include "plans/plan_for.hpp"

namespace kiln::algorithms {
namespace {

struct DftPlan {
    DftPlan(detail::Builder& builder, Type real)
        : kernel(
              detail::Builder::kernel(builder.build("dft.cl", {{"REAL", builder.type_name(real)}}),
                                      "dft", builder.group(64))) {}

    detail::GroupKernel kernel;
};

} // namespace

template <Real T>
void dft(const QueueOrGraph& queue, const Buffer<std::complex<T>>& in,
         const Buffer<std::complex<T>>& out, const Extent& shape, Direction direction) {
    using namespace detail;
    const FourierShape checked(shape);
    require_count("fft", "out", out.size(), checked.arrays_in(in.size()) * checked.size());
    const auto plan = plan_for<DftPlan>(queue.device(), type_of<T>);
    const bool is_forward = direction == Direction::forward;
    const int sign = is_forward ? 1 : -1;

    const auto turn = take_turn(queue);
    const Queue uploader = queue.queue() ? queue.queue() : queue.device().queue();
    Pairs<T> data = in.template as<Pair<T>>();
    for (const auto [length, inner] : checked.axes()) {
        std::vector<Pair<T>> roots(length);
        for (std::size_t step = 0; step < length; ++step) {
            roots[step] = root_of_unity<T>(step, length);
        }
        const Pairs<T> result = queue.allocate<Pair<T>>(data.size());
        const double scale = is_forward ? 1 : 1 / static_cast<double>(length);
        plan->kernel.launch(queue, divide_up(data.size(), plan->kernel.group), data, result,
                            data.size(), uploader.upload(roots), length, inner, sign, scale);
        data = result;
    }
    queue.copy(data, out.template as<Pair<T>>());
}

template void dft(const QueueOrGraph&, const Fft<float>::Data&, const Fft<float>::Data&,
                  const Extent&, Direction);
template void dft(const QueueOrGraph&, const Fft<double>::Data&, const Fft<double>::Data&,
                  const Extent&, Direction);

} // namespace kiln::algorithms
