#include "cli/values/npy.hpp"

#include "base/text/words.hpp"
#include "cli/io/files.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/npy_fields.hpp"

#include <kiln/detail/overflow.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

namespace kiln::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
using base::npos;

struct DataType {
    std::string_view code;
    std::string_view name;
    TypeKind kind;
    bool is_complex = false;
};

constexpr std::array<DataType, 14> data_types{
    {{"b1", "bool", TypeKind::boolean},
     {"i1", "int8", TypeKind::int8},
     {"u1", "uint8", TypeKind::uint8},
     {"i2", "int16", TypeKind::int16},
     {"u2", "uint16", TypeKind::uint16},
     {"i4", "int32", TypeKind::int32},
     {"u4", "uint32", TypeKind::uint32},
     {"i8", "int64", TypeKind::int64},
     {"u8", "uint64", TypeKind::uint64},
     {"f2", "float16", TypeKind::float16},
     {"f4", "float32", TypeKind::float32},
     {"f8", "float64", TypeKind::float64},
     {"c8", "complex64", TypeKind::float32, /*is_complex=*/true},
     {"c16", "complex128", TypeKind::float64, /*is_complex=*/true}}};

const DataType& data_type(TypeKind kind, bool is_complex) {
    return *std::ranges::find_if(data_types, [&](const DataType& type) {
        return type.kind == kind && type.is_complex == is_complex;
    });
}

[[noreturn]] void fail_damaged() { throw UsageError("its header is damaged"); }

/// What follows `key` in the header, which is a Python dictionary.
std::string_view field(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    const std::size_t value = colon == npos ? npos : header.find_first_not_of(' ', colon + 1);
    if (value == npos) {
        fail_damaged();
    }
    return header.substr(value);
}

std::vector<std::size_t> read_shape(std::string_view text) {
    if (!text.starts_with('(') || text.find(')') == npos) {
        fail_damaged();
    }
    text = text.substr(1, text.find(')') - 1);
    std::vector<std::size_t> shape;
    // Python 2 wrote an L after each number.
    for (auto at = text.find_first_not_of(' '); at != npos;
         at = text.find_first_not_of(", L", at)) {
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), shape.emplace_back());
        if (constexpr std::size_t most_in_numpy = 64;
            error != std::errc() || shape.size() > most_in_numpy) {
            fail_damaged();
        }
        at = static_cast<std::size_t>(end - text.data());
    }
    return shape;
}

/// Takes the header off the front of `file`.
std::string_view take_header(std::string_view& file) {
    if (!file.starts_with(magic)) {
        throw UsageError(file.starts_with("PK")
                             ? "it is an .npz archive; save one array with numpy.save"
                             : "it is not an .npy file; write one with numpy.save");
    }
    const int version = file.size() > magic.size() ? file[magic.size()] : 0;
    const std::size_t length_at = magic.size() + 2;
    const std::size_t start = length_at + (version == 1 ? 2 : 4);
    if (version < 1 || version > 3 || file.size() < start) {
        fail_damaged();
    }
    std::uint32_t length = 0;
    std::memcpy(&length, file.data() + length_at, start - length_at);
    if (length > file.size() - start) {
        fail_damaged();
    }
    const std::string_view header = file.substr(start, length);
    file.remove_prefix(start + length);
    return header;
}

/// Takes the value of 'descr' off the front of `text`, and gives `array` that type.
LayoutPtr take_item_type(std::string_view& text, Array& array) {
    if (text.starts_with('[')) {
        array.record = take_npy_fields(text);
        if (array.record->size == 0) {
            throw UsageError("its structs are empty");
        }
        return array.record;
    }
    // Between its quotes stand a byte order and a type's code, such as <f4.
    const std::string_view description = text.substr(1, text.find(text[0], 1) - 1);
    text.remove_prefix(1 + description.size());
    const std::optional<NpyScalar> scalar =
        npy_scalar(description.substr(description.empty() ? 0 : 1));
    if (!scalar) {
        throw UsageError(fmt::format("its type '{:.20}' is no type of a kernel", description));
    }
    array.kind = scalar->kind;
    array.is_complex = scalar->is_complex;
    Layout number = *number_layout(scalar->kind);
    number.is_big_endian = description.starts_with('>');
    return array_layout(share(std::move(number)), scalar->is_complex ? 2 : 1);
}

void fortran_to_c_order(Array& array, std::size_t item_size) {
    std::vector<std::byte> ordered(array.bytes.size());
    const std::size_t count = array.bytes.size() / item_size;
    for (std::size_t from = 0; from < count; ++from) {
        std::size_t rest = from;
        std::size_t to = 0;
        for (const std::size_t extent : array.shape) {
            to = (to * extent) + (rest % extent);
            rest /= extent;
        }
        std::memcpy(&ordered[to * item_size], &array.bytes[from * item_size], item_size);
    }
    array.bytes = std::move(ordered);
}

/// Unlike NumPy's `view`, this advice works for an array of any shape and memory order.
constexpr std::string_view how_to_save_bytes =
    "make it a structured array that has the struct's fields; or give it the struct's very layout, "
    "padded and little-endian, and save numpy.frombuffer(array.tobytes(), numpy.uint8)";

bool is_floating_kind(TypeKind kind) { return kind >= TypeKind::float16; }

bool has_negatives(TypeKind kind) {
    return is_floating_kind(kind) || kind == integer_kind(scalar_size(kind), /*is_signed=*/true);
}

/// The binary digits that a value of `kind` holds exactly, without its sign.
std::size_t digits_of(TypeKind kind) {
    switch (kind) {
    case TypeKind::boolean:
        return 1;
    case TypeKind::float16:
        return 11;
    case TypeKind::float32:
        return 24;
    case TypeKind::float64:
        return 53;
    default:
        return (8 * scalar_size(kind)) - (has_negatives(kind) ? 1 : 0);
    }
}

/// The end of a sentence about NumPy's `astype`, which changes values in silence.
std::string_view loss_of_conversion(TypeKind from, TypeKind to) {
    if (is_floating_kind(from) && !is_floating_kind(to)) {
        return ", but only if its values are whole numbers that fit";
    }
    if (digits_of(from) <= digits_of(to) && (has_negatives(to) || !has_negatives(from))) {
        return "";
    }
    return is_floating_kind(to) ? ", which rounds its values, and needs them to fit"
                                : ", but only if its values fit";
}

} // namespace

std::string conversion_advice(const Array& array, TypeKind wanted) {
    if (array.record) {
        return fmt::format("has a structured type, not {}; save one of its fields",
                           data_type(wanted, /*is_complex=*/false).name);
    }
    const bool stays_complex = array.is_complex && wanted >= TypeKind::float32;
    const std::string_view name = data_type(wanted, stays_complex).name;
    // A real type would keep only the real parts, unless they are first put side by side.
    const std::string_view pairing =
        array.is_complex && !stays_complex ? "numpy.stack([array.real, array.imag], -1)" : "array";
    return fmt::format("holds {}, not {}; convert it with {}.astype(numpy.{}{}){}",
                       data_type(array.kind, array.is_complex).name, name, pairing, name,
                       wanted == TypeKind::boolean ? "_" : "",
                       loss_of_conversion(array.kind, wanted));
}

std::string bytes_advice(const Array& array) {
    return fmt::format("holds {}, not structs or uint8; {}",
                       data_type(array.kind, array.is_complex).name, how_to_save_bytes);
}

std::optional<NpyScalar> npy_scalar(std::string_view code) {
    const auto type = std::ranges::find(data_types, code, &DataType::code);
    return type != data_types.end() ? std::optional(NpyScalar{type->kind, type->is_complex})
                                    : std::nullopt;
}

std::string npy_description(NpyScalar scalar) {
    return fmt::format("{}{}", scalar_size(scalar.kind) == 1 ? '|' : '<',
                       data_type(scalar.kind, scalar.is_complex).code);
}

Array decode_npy(std::string_view file) {
    const std::string_view whole_header = take_header(file);
    std::string_view rest = field(whole_header, "descr");
    std::string header(whole_header.substr(0, whole_header.size() - rest.size()));
    Array array;
    const LayoutPtr item = take_item_type(rest, array);
    // Without the type, in which a field may be named like a key.
    header += rest;
    array.shape = read_shape(field(header, "shape"));

    std::size_t size = item->size;
    for (const std::size_t extent : array.shape) {
        if (kiln::detail::product_overflows(size, extent, size)) {
            fail_damaged();
        }
    }
    if (size != file.size()) {
        throw UsageError(fmt::format("its shape ({}) needs {} bytes, but it has {}",
                                     fmt::join(array.shape, ", "), size, file.size()));
    }
    const auto* const data = reinterpret_cast<const std::byte*>(file.data());
    array.bytes.assign(data, data + size);
    const bool has_big_endian = whole_header.find('>') != npos;
    for (std::size_t at = 0; has_big_endian && at < size; at += item->size) {
        to_little_endian(*item, &array.bytes[at]);
    }
    if (field(header, "fortran_order").starts_with("True")) {
        fortran_to_c_order(array, item->size);
    }
    return array;
}

std::string encode_npy(const Array& array) {
    constexpr std::size_t alignment = 64;
    const std::string type = array.record
                                 ? npy_fields(*array.record)
                                 : '\'' + npy_description({array.kind, array.is_complex}) + '\'';
    std::string header =
        fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}{}), }}", type,
                    fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
    // Version 3 has room for a long header, and reads it as UTF-8.
    const bool fits_version_1 =
        header.size() < UINT16_MAX - alignment &&
        std::ranges::none_of(header, [](unsigned char c) { return c > INT8_MAX; });
    const std::size_t length_size = fits_version_1 ? 2 : 4;
    const std::size_t prefix_size = magic.size() + 2 + length_size;
    header.append(alignment - 1 - ((prefix_size + header.size()) % alignment), ' ');
    header += '\n';

    std::string file(magic);
    file += {fits_version_1 ? '\1' : '\3', '\0'};
    const std::size_t length = header.size();
    file.append(reinterpret_cast<const char*>(&length), length_size) += header;
    return file.append(reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size());
}

Array load_npy(const std::string& path) {
    try {
        return decode_npy(read_file(path));
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("can't read '{}': {}", path, error.what()));
    } catch (const std::system_error& error) {
        throw UsageError(error.what());
    }
}

} // namespace kiln::cli
