// OpenCL C's types, with their sizes and layouts on a device.
#pragma once

#include "compiler/preprocess/token.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clc {

/// In order of conversion rank. Devices are taken to have 64-bit addresses.
enum class Scalar : std::uint8_t {
    boolean,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float16,
    float32,
    float64,
};

std::size_t size_of(Scalar scalar);
bool is_floating(Scalar scalar);
bool is_signed(Scalar scalar);
Scalar integer_of_size(std::size_t size, bool is_signed);
/// Whether OpenCL C has a name for vectors of that many lanes. Attributes can make others.
bool is_vector_width(std::size_t lanes);
/// The bytes of the largest vector.
inline constexpr std::size_t max_vector_size = 128;
/// Such as "uint".
std::string_view name_of(Scalar scalar);

/// `unnamed` is private memory, whether or not the source says so. Only what a pointer points to
/// can be `generic`, which is any space but the constant one.
enum class AddressSpace : std::uint8_t { unnamed, global, constant, local, generic };
enum class ImageAccess : std::uint8_t { read, write, read_write };

struct Type;

/// An enum. To the language it is only a name for an integer type.
struct Enumeration {
    /// Its tag, else the first typedef's name for it; may be empty.
    std::string name{};
    bool at_program_scope = false;
    /// If `type` is ulong, the values are to be read as that.
    std::vector<std::pair<std::string, std::int64_t>> enumerators{};
    const Type* type = nullptr;
    /// From an `aligned` attribute; 0 for none.
    std::size_t alignment = 0;
    /// Where its definition starts.
    Location location{};
};

/// A type with its qualifiers.
struct QualifiedType {
    const Type* type = nullptr;
    AddressSpace space = AddressSpace::unnamed;
    bool is_const = false;
    bool is_volatile = false;
    bool is_restrict = false;
    ImageAccess access = ImageAccess::read;
    /// From an `aligned` attribute on a typedef; 0 for the type's own.
    std::size_t alignment = 0;
    /// The enum that the type was written as, or null.
    Enumeration* enumeration = nullptr;
    /// It was written as `long long`, which is a `long` here, and wider on OpenCL drivers.
    bool is_long_long = false;
    /// It was written as `atomic_int` or the like. It is laid out as the plain type is.
    bool is_atomic = false;
    /// `private` was written, so a pointer to it is never generic.
    bool is_named_private = false;
    /// It was made with `vector_size`, so a cast to it keeps another vector's bits.
    bool is_gcc_vector = false;

    const Type* operator->() const { return type; }
};

struct Field {
    /// Empty for an anonymous struct or union.
    std::string name;
    QualifiedType type;
    bool packed = false;
    /// From an `aligned` attribute; 0 for none.
    std::size_t requested_alignment = 0;
    /// The offset and the alignment that `Record::lay_out` has given it.
    std::size_t offset = 0;
    std::size_t alignment = 0;
};

/// A struct or a union.
struct Record {
    /// Its tag, else the first typedef's name for it; may be empty.
    std::string name{};
    bool is_union = false;
    bool complete = false;
    std::vector<Field> fields{};
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// Whether packing has left a field less aligned than its type or its attribute asks.
    bool is_packed = false;
    bool at_program_scope = false;
    /// Whether its layout depends on the width of `long long`.
    bool holds_long_long = false;
    /// As a parameter, this union takes a value of any of its fields' types.
    bool is_transparent = false;
    /// Null, or the record of another file that linking has found this one to be.
    Record* same_as = nullptr;
    /// Where its definition starts.
    Location location{};

    /// The one that stands for all the files' copies of this record.
    const Record& original() const { return same_as != nullptr ? same_as->original() : *this; }
    Record& original() { return same_as != nullptr ? same_as->original() : *this; }

    /// Places the fields, and completes the record. `max_field_alignment` comes from `#pragma pack`
    /// and `requested_alignment` from an `aligned` attribute; each is 0 for none.
    void lay_out(std::size_t max_field_alignment, std::size_t requested_alignment);
};

struct Parameter {
    std::string name;
    QualifiedType type;
    Location location;
};

struct Type {
    enum class Kind : std::uint8_t {
        nothing, ///< void
        number,  ///< A scalar, or a vector if `width` is above 1.
        pointer,
        array,
        record,
        function,
        image,
        sampler,
        event,
    };

    Kind kind = Kind::nothing;
    Scalar scalar = Scalar::int32;
    unsigned width = 1;
    /// What a pointer points to, an array holds or a function returns.
    QualifiedType element{};
    /// Absent for `[]`.
    std::optional<std::size_t> length{};
    Record* record = nullptr;
    std::vector<Parameter> parameters{};
    /// For an image, such as "image2d_t".
    std::string_view name{};
    /// How deeply pointers, arrays and functions are nested in it: 2 for `int*[3]`.
    std::size_t depth = 0;

    bool is(Kind other) const { return kind == other; }
    bool is_scalar() const { return kind == Kind::number && width == 1; }
    bool is_vector() const { return kind == Kind::number && width > 1; }
    /// Whether it is a half, or a vector of halves.
    bool is_half() const { return kind == Kind::number && scalar == Scalar::float16; }
    /// Whether it is an integer or a bool, or a vector of integers.
    bool is_integer() const { return kind == Kind::number && !is_floating(scalar); }
};

/// The element type of an array of any number of dimensions; any other type itself.
const QualifiedType& innermost(const QualifiedType& type);
/// Whether it is const, or in constant memory.
bool is_read_only(const QualifiedType& type);
/// Whether a pointer into `from` becomes one into `to` with no cast.
bool is_within(AddressSpace from, AddressSpace to);
/// Whether its layout, or that of what it points to, depends on the width of `long long`.
bool depends_on_long_long(const QualifiedType& type);
/// Whether two types are equal, including the qualifiers of what they point to or hold.
bool is_same(const Type& first, const Type& second);
/// Like `is_same`, but the qualifiers of an array's elements may differ.
bool is_compatible(const Type& first, const Type& second);

/// The size in bytes; nothing for void, functions, images and incomplete types.
std::optional<std::size_t> size_of(const QualifiedType& type);
/// Whether a variable can be of this type.
bool is_object(const QualifiedType& type);
std::size_t alignment_of(const QualifiedType& type);
/// A type as the source would spell it, with typedefs resolved: "global const float*".
std::string to_string(const QualifiedType& type);

/// Owns the types of one program.
class Types {
public:
    Types();
    Types(const Types&) = delete;
    Types& operator=(const Types&) = delete;

    /// The type that OpenCL C itself gives this name, such as "float4" or "size_t"; else null.
    const Type* built_in(std::string_view name) const;
    const Type* number(Scalar scalar, unsigned width = 1) const;
    const Type* add(Type type);
    const Type* pointer_to(const QualifiedType& element);
    const Type* array_of(const QualifiedType& element, std::optional<std::size_t> length);
    const Type* new_record(std::string name, bool is_union);
    /// The type of a comparison of two values of `type`: int, or for a vector a vector of signed
    /// integers of the same size.
    const Type* truth_of(const Type& type) const;
    /// `type` with the qualifiers of `qualifiers` added.
    QualifiedType qualify(QualifiedType type, const QualifiedType& qualifiers);
    /// Every struct and union, defined or not.
    const std::deque<Record>& records() const { return records_; }

private:
    mutable std::deque<Type> types_;
    std::deque<Record> records_;
    std::map<std::string, const Type*, std::less<>> built_ins_;
    /// By scalar and width. Those with no name are made when they are first asked for.
    mutable std::array<std::array<const Type*, max_vector_size + 1>, 12> numbers_{};
};

} // namespace clc
