#include "sweep/draws.hpp"

#include <kiln/algorithms.hpp>

#include <cmath>

namespace bench {
namespace {

constexpr std::array kiln_types{kiln::type_of<std::uint8_t>, kiln::type_of<std::int16_t>,
                                kiln::type_of<std::int32_t>, kiln::type_of<std::int64_t>,
                                kiln::type_of<kiln::half>,   kiln::type_of<float>,
                                kiln::type_of<double>};

std::mt19937_64 engine_for(std::uint64_t seed, const std::string& row, std::size_t shape) {
    std::vector<std::uint64_t> words{seed, seed >> 32U, shape};
    words.insert(words.end(), row.begin(), row.end());
    std::seed_seq sequence(words.begin(), words.end());
    return std::mt19937_64(sequence);
}

double fraction_from(std::mt19937_64& engine) { return std::ldexp(engine() >> 11U, -53); }

} // namespace

std::size_t size_of(ElementKind type) { return kiln_types.at(static_cast<std::size_t>(type)).size; }

const char* name_of(ElementKind type) {
    return to_string(kiln_types.at(static_cast<std::size_t>(type)).kind);
}

Draws::Draws(const Setup& setup, const std::string& row, std::size_t shape)
    : queue_(setup.device.queue()), engine_(engine_for(setup.seed, row, shape)),
      bytes_(static_cast<std::size_t>(
          std::exp2(6 + ((is_on_gpu() ? 24 : 19) *
                         (static_cast<double>(shape) + fraction_from(engine_)) / sweep_shapes)))) {}

std::size_t Draws::between(std::size_t least, std::size_t most) {
    const auto low = static_cast<double>(least);
    const auto high = static_cast<double>(std::max(least, most) + 1);
    return static_cast<std::size_t>(low * std::pow(high / low, fraction_from(engine_)));
}

Bytes Draws::data(ElementKind type, std::size_t count, const std::string& expression,
                  std::size_t n) {
    const auto uniform = queue_.allocate<double>(count);
    kiln::algorithms::Philox{engine_()}.uniform(queue_, uniform);
    Bytes bytes = queue_.allocate<std::byte>(count * size_of(type));
    const auto fill = [&](auto element) {
        kiln::algorithms::transform(queue_, bytes.as<decltype(element)>(), expression,
                                    {{"u", uniform}, {"n", n}});
    };
    type == ElementKind::float16 ? fill(kiln::half()) : with_any_key(type, fill);
    return bytes;
}

Bytes Draws::filled(std::size_t size, int filling) const {
    Bytes bytes = queue_.allocate<std::byte>(size);
    queue_.fill(bytes, static_cast<std::byte>(filling));
    return bytes;
}

} // namespace bench
