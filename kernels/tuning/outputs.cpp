#include "tuning/outputs.hpp"

#include <kiln/error.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kiln::algorithms::detail {
namespace {

using Contents = std::vector<std::byte>;

/// The size of a floating value; 0 for any other.
std::size_t floating_size(TypeKind kind) {
    return kind == TypeKind::float16   ? sizeof(half)
           : kind == TypeKind::float32 ? sizeof(float)
           : kind == TypeKind::float64 ? sizeof(double)
                                       : 0;
}

double value_at(const Contents& bytes, std::size_t offset, std::size_t size) {
    const auto read = [&](auto value) {
        std::memcpy(&value, &bytes[offset], sizeof value);
        return static_cast<double>(value);
    };
    return size == sizeof(half) ? read(half()) : size == sizeof(float) ? read(0.0f) : read(0.0);
}

/// The largest finite magnitude among the values that differ from what they were `before`.
double largest_written(const Contents& before, const Contents& after, std::size_t size) {
    double largest = 0;
    for (std::size_t offset = 0; size != 0 && offset < after.size(); offset += size) {
        const double value = value_at(after, offset, size);
        if (std::isfinite(value) && value != value_at(before, offset, size)) {
            largest = std::max(largest, std::abs(value));
        }
    }
    return largest;
}

/// The offset of the first value that is further than `margin` from the reference's; the length of
/// the contents if there is none. `size` is that of a floating value, or 0 to compare bytes
/// exactly.
std::size_t first_difference(const Contents& reference, const Contents& other, std::size_t size,
                             double margin) {
    if (std::memcmp(reference.data(), other.data(), other.size()) == 0) {
        return other.size();
    }
    if (size == 0) {
        return static_cast<std::size_t>(std::ranges::mismatch(reference, other).in1 -
                                        reference.begin());
    }
    std::size_t offset = 0;
    for (; offset < reference.size(); offset += size) {
        const double wanted = value_at(reference, offset, size);
        const double got = value_at(other, offset, size);
        const bool is_near = got == wanted || std::abs(got - wanted) <= margin;
        if (std::isnan(wanted) ? !std::isnan(got) : !is_near) {
            break;
        }
    }
    return offset;
}

/// Zeroes the fourth lane of each vector of three, whose value is undefined.
Contents without_padding(Contents bytes, Type type) {
    const std::size_t lane = type.size / 4;
    for (std::size_t at = 0; type.width == 3 && at < bytes.size(); at += type.size) {
        std::memset(&bytes[at + (3 * lane)], 0, lane);
    }
    return bytes;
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
        const auto initial = queue_.allocate<std::byte>(image ? image.size_bytes() : buffer.size());
        image ? queue_.copy(image, initial) : queue_.copy(buffer, initial);
        outputs_.push_back({name.empty() ? std::to_string(index + 1) : name,
                            image ? image.format().channel() : argument.type(), buffer, image,
                            initial});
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
        output.image ? queue_.copy(output.initial, output.image)
                     : queue_.copy(output.initial, output.buffer);
    }
}

Contents Outputs::download_initial(const Output& output) const {
    return without_padding(queue_.download(output.initial), output.type);
}

Contents Outputs::download(const Output& output) const {
    Contents bytes =
        output.image ? queue_.download<std::byte>(output.image) : queue_.download(output.buffer);
    return without_padding(std::move(bytes), output.type);
}

bool Outputs::keep_as_reference() {
    bool has_changed = false;
    for (Output& output : outputs_) {
        const Contents initial = download_initial(output);
        output.reference = download(output);
        output.largest =
            largest_written(initial, output.reference, floating_size(output.type.kind));
        has_changed = has_changed ||
                      std::memcmp(initial.data(), output.reference.data(), initial.size()) != 0;
    }
    return has_changed;
}

std::string Outputs::difference(double tolerance) const {
    for (const Output& output : outputs_) {
        const std::size_t offset =
            first_difference(output.reference, download(output), floating_size(output.type.kind),
                             tolerance * output.largest);
        if (offset < output.reference.size()) {
            return "'" + output.name + "' differs from the reference's at byte " +
                   std::to_string(offset);
        }
    }
    return {};
}

} // namespace kiln::algorithms::detail
