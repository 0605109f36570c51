#include "boundary/type_numbers.hpp"

#include "boundary/parameters.hpp"
#include "boundary/stable_array.hpp"

#include <map>
#include <mutex>
#include <optional>

namespace kiln::c {
namespace {

using dynamic::DataType;

static_assert(static_cast<int>(TypeKind::boolean) == KILN_BOOL &&
              static_cast<int>(TypeKind::float64) == KILN_FLOAT64);

constexpr kiln_type first_made_number = 65536;

struct TypeNumbers {
    TypeNumbers() {
        fixed[0][KILN_BYTES] = DataType();
        fixed[0][KILN_COMPLEX_FLOAT32] = DataType::complex(TypeKind::float32);
        fixed[0][KILN_COMPLEX_FLOAT64] = DataType::complex(TypeKind::float64);
        fixed[0][KILN_BOOL] = DataType::number(TypeKind::boolean);
        for (std::size_t scalar = KILN_INT8; scalar <= KILN_FLOAT64; ++scalar) {
            fixed[0][scalar] = DataType::number(static_cast<TypeKind>(scalar));
            for (const std::size_t lanes : {2U, 3U, 4U, 8U, 16U}) {
                fixed[lanes][scalar] = DataType::number(static_cast<TypeKind>(scalar), lanes);
            }
        }
    }

    const DataType* find(kiln_type number) {
        if (number >= first_made_number) {
            return made.find(static_cast<std::uint32_t>(number - first_made_number));
        }
        const std::size_t lanes = static_cast<std::uint32_t>(number) / 256;
        const std::size_t scalar = static_cast<std::uint32_t>(number) % 256;
        const bool exists =
            lanes < fixed.size() && scalar < fixed[0].size() && fixed[lanes][scalar];
        return exists ? &*fixed[lanes][scalar] : nullptr;
    }

    /// By the lanes, which are 0 for all but vectors, and then by the constant.
    std::array<std::array<std::optional<DataType>, 16>, 17> fixed;
    StableArray<DataType> made;
    /// Guards `made_by_name` and the growth of `made`.
    std::mutex mutex;
    /// Types that differ only in their offsets have the same name.
    std::multimap<std::string, kiln_type> made_by_name;
};

/// It is never destroyed, so types may be used while the process exits.
TypeNumbers& type_numbers() {
    static TypeNumbers& numbers = *new TypeNumbers; // NOLINT(*-avoid-non-const-global-variables)
    return numbers;
}

/// The number below 65536 that a type of its form would have.
kiln_type fixed_number_for(const DataType& type) {
    const Type plain = type.type();
    if (type.form() == DataType::Form::complex) {
        return plain.kind == TypeKind::float32 ? KILN_COMPLEX_FLOAT32 : KILN_COMPLEX_FLOAT64;
    }
    if (type.form() == DataType::Form::number) {
        return KILN_VECTOR(static_cast<int>(plain.kind), plain.width == 1 ? 0 : plain.width);
    }
    return KILN_BYTES;
}

} // namespace

const DataType& type_of(kiln_type number, std::string_view parameter) {
    const DataType* const type = type_numbers().find(number);
    if (type == nullptr) {
        reject(parameter, "has the type " + std::to_string(number) + ", which is no kiln_type");
    }
    return *type;
}

kiln_type number_of(const DataType& type) {
    TypeNumbers& numbers = type_numbers();
    const auto stands_for_type = [&](kiln_type number) {
        const DataType* const found = numbers.find(number);
        return found != nullptr && *found == type;
    };
    if (const kiln_type number = fixed_number_for(type); stands_for_type(number)) {
        return number;
    }
    const std::string name = to_string(type);
    const std::lock_guard lock(numbers.mutex);
    for (auto [known, end] = numbers.made_by_name.equal_range(name); known != end; ++known) {
        if (stands_for_type(known->second)) {
            return known->second;
        }
    }
    const std::uint32_t index = numbers.made.append([&](DataType& added) { added = type; });
    return numbers.made_by_name.emplace(name, first_made_number + static_cast<kiln_type>(index))
        ->second;
}

kiln_type number_of_element(Type element) {
    const bool has_size = element.kind > TypeKind::none && element.size != 0;
    return has_size ? number_of(DataType(element)) : KILN_BYTES;
}

} // namespace kiln::c
