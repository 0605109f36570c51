#include "tuning/outputs.hpp"

#include <kiln/error.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kiln::algorithms::detail {
namespace {

using Contents = std::vector<std::byte>;

/// The offset of the first value that is too far from the reference's, or the size.
template <class T>
std::size_t first_too_far(const Contents& reference, const Contents& other, double tolerance) {
    const auto value_at = [](const Contents& bytes, std::size_t offset) {
        T value{};
        std::memcpy(&value, &bytes[offset], sizeof value);
        return static_cast<double>(value);
    };
    double largest = 0;
    for (std::size_t offset = 0; offset < reference.size(); offset += sizeof(T)) {
        const double size = std::abs(value_at(reference, offset));
        largest = std::isfinite(size) ? std::max(largest, size) : largest;
    }
    std::size_t offset = 0;
    for (; offset < reference.size(); offset += sizeof(T)) {
        const double wanted = value_at(reference, offset);
        const double got = value_at(other, offset);
        const bool is_near = got == wanted || std::abs(got - wanted) <= tolerance * largest;
        if (std::isnan(wanted) ? !std::isnan(got) : !is_near) {
            break;
        }
    }
    return offset;
}

std::size_t first_difference(TypeKind kind, const Contents& reference, const Contents& other,
                             double tolerance) {
    switch (kind) {
    case TypeKind::float16:
        return first_too_far<half>(reference, other, tolerance);
    case TypeKind::float32:
        return first_too_far<float>(reference, other, tolerance);
    case TypeKind::float64:
        return first_too_far<double>(reference, other, tolerance);
    default:
        return static_cast<std::size_t>(std::ranges::mismatch(reference, other).in1 -
                                        reference.begin());
    }
}

TypeKind kind_of_pixels(const Image& image) {
    const ChannelType type = image.format().type;
    if (type == ChannelType::float16) {
        return TypeKind::float16;
    }
    return type == ChannelType::float32 ? TypeKind::float32 : TypeKind::uint8;
}

} // namespace

Outputs::Outputs(Queue queue, const Signature& kernel, const std::vector<Argument>& arguments)
    : queue_(std::move(queue)) {
    for (std::size_t index = 0; index < std::min(arguments.size(), kernel.parameters.size());
         ++index) {
        const Argument& argument = arguments[index];
        const std::string& name = kernel.parameters[index].name;
        const Buffer<std::byte> buffer = argument.buffer_bytes();
        const Image image = argument.image();
        if (kernel.parameters[index].read_only || (buffer.empty() && !image)) {
            continue;
        }
        const auto first = queue_.allocate<std::byte>(image ? image.size_bytes() : buffer.size());
        image ? queue_.copy(image, first) : queue_.copy(buffer, first);
        outputs_.push_back({name.empty() ? std::to_string(index + 1) : name,
                            image ? kind_of_pixels(image) : argument.type().kind, buffer, image,
                            first});
    }
}

Outputs::~Outputs() {
    try {
        restore();
        queue_.finish();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the device is lost, and its next use
                             // says so
    }
}

void Outputs::restore() const {
    for (const Output& output : outputs_) {
        output.image ? queue_.copy(output.first, output.image)
                     : queue_.copy(output.first, output.buffer);
    }
}

Contents Outputs::download(const Output& output) const {
    return output.image ? queue_.download<std::byte>(output.image) : queue_.download(output.buffer);
}

void Outputs::keep_as_reference() {
    for (Output& output : outputs_) {
        output.reference = download(output);
    }
}

std::string Outputs::difference(double tolerance) const {
    for (const Output& output : outputs_) {
        const Contents now = download(output);
        const bool is_equal = std::memcmp(now.data(), output.reference.data(), now.size()) == 0;
        if (const std::size_t offset =
                is_equal ? now.size()
                         : first_difference(output.kind, output.reference, now, tolerance);
            offset < now.size()) {
            return "'" + output.name + "' differs from the reference's at byte " +
                   std::to_string(offset);
        }
    }
    return {};
}

} // namespace kiln::algorithms::detail
