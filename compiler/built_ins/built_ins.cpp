#include "compiler/built_ins/built_ins.hpp"

#include "compiler/preprocess/words.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Functions that share a signature, for each of some scalar types and widths.
///
/// In a signature the result comes first. `T` is the scalar or vector, and `S` its scalar. `intN`,
/// `signedT`, `unsignedT`, `floatT` and `wideT` have as many lanes as T, and `testT` is what a
/// comparison of two Ts gives. Any other word is a type's own name.
struct Row {
    std::string_view names;
    std::string_view signature;
    std::string_view scalars = "int";
    std::string_view widths = "1";
    bool lanewise = false;
};

constexpr std::string_view reals = "float double";
constexpr std::string_view integers = "char uchar short ushort int uint long ulong";
constexpr std::string_view numbers = "char uchar short ushort int uint long ulong float double";
constexpr std::string_view words = "int uint long ulong";
constexpr std::string_view any_width = "1 2 3 4 8 16";
constexpr std::string_view points = "1 2 3 4";

constexpr Row each(std::string_view names, std::string_view signature, std::string_view scalars) {
    return {names, signature, scalars, any_width, true};
}

/// A form in which one scalar stands for all the lanes of an argument.
constexpr Row on_vectors(std::string_view names, std::string_view signature,
                         std::string_view scalars) {
    return {names, signature, scalars, "2 3 4 8 16", true};
}

constexpr auto rows = std::to_array<Row>({
    {"get_work_dim", "uint"},
    {"get_global_size get_global_id get_local_size get_local_id get_num_groups get_group_id "
     "get_global_offset",
     "size_t uint"},

    each("acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc "
         "exp exp2 exp10 expm1 fabs floor lgamma log log2 log10 log1p logb rint round rsqrt sin "
         "sinh sinpi sqrt tan tanh tanpi tgamma trunc degrees radians sign",
         "T T", reals),
    each("atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr "
         "remainder step",
         "T T T", reals),
    each("fma mad mix smoothstep", "T T T T", reals),
    each("fract modf sincos", "T T T*", reals),
    each("frexp lgamma_r", "T T intN*", reals),
    each("remquo", "T T T intN*", reals),
    each("ldexp pown rootn", "T T intN", reals),
    on_vectors("fmax fmin", "T T S", reals),
    on_vectors("ldexp", "T T int", reals),
    on_vectors("mix", "T T T S", reals),
    on_vectors("step", "T S T", reals),
    on_vectors("smoothstep", "T S S T", reals),
    each("ilogb", "intN T", reals),
    each("nan", "floatT T", "uint ulong"),
    each("half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip "
         "half_rsqrt half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 "
         "native_log native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt "
         "native_tan",
         "T T", "float"),
    each("half_divide half_powr native_divide native_powr", "T T T", "float"),

    each("abs", "unsignedT T", integers),
    each("abs_diff", "unsignedT T T", integers),
    each("clz popcount", "T T", integers),
    each("add_sat sub_sat hadd rhadd mul_hi rotate", "T T T", integers),
    each("mad_hi mad_sat", "T T T T", integers),
    each("upsample", "wideT T unsignedT", "char uchar short ushort int uint"),
    each("mul24", "T T T", "int uint"),
    each("mad24", "T T T T", "int uint"),
    each("max min", "T T T", numbers),
    each("clamp bitselect", "T T T T", numbers),
    on_vectors("max min", "T T S", numbers),
    on_vectors("clamp", "T T S S", numbers),

    {"cross", "T T T", reals, "3 4"},
    {"dot distance", "S T T", reals, points},
    {"length", "S T", reals, points},
    {"normalize", "T T", reals, points},
    {"fast_distance", "S T T", "float", points},
    {"fast_length", "S T", "float", points},
    {"fast_normalize", "T T", "float", points},

    each("isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered "
         "isunordered",
         "testT T T", reals),
    each("isfinite isinf isnan isnormal signbit", "testT T", reals),
    {"any all", "int T", "char short int long", any_width},
    {"select", "T T T signedT", numbers, any_width},
    {"select", "T T T unsignedT", numbers, any_width},

    {"barrier mem_fence read_mem_fence write_mem_fence", "void uint"},
    {"async_work_group_copy", "event_t T* const-T* size_t event_t", numbers, any_width},
    {"async_work_group_strided_copy", "event_t T* const-T* size_t size_t event_t", numbers,
     any_width},
    {"wait_group_events", "void int event_t*"},
    {"prefetch", "void const-T* size_t", numbers, any_width},

    {"atomic_add atomic_sub atomic_xchg atomic_min atomic_max atomic_and atomic_or atomic_xor",
     "T T* T", words},
    {"atomic_xchg", "T T* T", "float"},
    {"atomic_inc atomic_dec", "T T*", words},
    {"atomic_cmpxchg", "T T* T T", words},

    {"read_imagef", "float4 image2d_t sampler_t T", "int float", "2"},
    {"read_imagef", "float4 image3d_t sampler_t T", "int float", "4"},
    {"read_imagei", "int4 image2d_t sampler_t T", "int float", "2"},
    {"read_imagei", "int4 image3d_t sampler_t T", "int float", "4"},
    {"read_imageui", "uint4 image2d_t sampler_t T", "int float", "2"},
    {"read_imageui", "uint4 image3d_t sampler_t T", "int float", "4"},
    {"read_imagef", "float4 image2d_t int2"},
    {"read_imagef", "float4 image3d_t int4"},
    {"read_imagei", "int4 image2d_t int2"},
    {"read_imagei", "int4 image3d_t int4"},
    {"read_imageui", "uint4 image2d_t int2"},
    {"read_imageui", "uint4 image3d_t int4"},
    {"write_imagef", "void image2d_t int2 float4"},
    {"write_imagef", "void image3d_t int4 float4"},
    {"write_imagei", "void image2d_t int2 int4"},
    {"write_imagei", "void image3d_t int4 int4"},
    {"write_imageui", "void image2d_t int2 uint4"},
    {"write_imageui", "void image3d_t int4 uint4"},
    {"get_image_width get_image_height get_image_channel_order get_image_channel_data_type",
     "int image2d_t"},
    {"get_image_width get_image_height get_image_depth get_image_channel_order "
     "get_image_channel_data_type",
     "int image3d_t"},
    {"get_image_dim", "int2 image2d_t"},
    {"get_image_dim", "int4 image3d_t"},
});

const Type* type_named(std::string_view word, const Type& generic, Types& types) {
    const Scalar scalar = generic.scalar;
    const std::size_t size = size_of(scalar);
    if (word.ends_with('*')) {
        word.remove_suffix(1);
        const bool is_const = take_prefix(word, "const-");
        return types.pointer_to({.type = type_named(word, generic, types), .is_const = is_const});
    }
    if (word == "T" || word == "S") {
        return word == "T" ? &generic : types.number(scalar);
    }
    if (word == "intN") {
        return types.number(Scalar::int32, generic.width);
    }
    if (word == "signedT" || word == "unsignedT") {
        return types.number(integer_of_size(size, word == "signedT"), generic.width);
    }
    if (word == "floatT") {
        return types.number(size == 4 ? Scalar::float32 : Scalar::float64, generic.width);
    }
    if (word == "wideT") {
        return types.number(integer_of_size(size * 2, is_signed(scalar)), generic.width);
    }
    return word == "testT" ? types.truth_of(generic) : types.built_in(word);
}

void add_overloads(const Row& row, std::string_view name, Types& types,
                   std::vector<Overload>& overloads) {
    const std::vector<std::string_view> signature = words_of(row.signature);
    for (const std::string_view scalar : words_of(row.scalars)) {
        for (const std::string_view width : words_of(row.widths)) {
            const Type& generic =
                *types.built_in(std::string(scalar).append(width == "1" ? "" : width));
            Overload overload{.result = type_named(signature.front(), generic, types),
                              .parameters = {},
                              .name = name,
                              .lanewise = row.lanewise};
            for (const std::string_view word : std::span(signature).subspan(1)) {
                overload.parameters.push_back({type_named(word, generic, types)});
            }
            overloads.push_back(std::move(overload));
        }
    }
}

std::vector<Overload> shuffle_overloads(bool has_two_inputs, Types& types) {
    std::vector<Overload> overloads;
    for (const std::string_view name : words_of(numbers)) {
        const Scalar scalar = types.built_in(name)->scalar;
        for (const unsigned inputs : {2U, 4U, 8U, 16U}) {
            for (const unsigned outputs : {2U, 4U, 8U, 16U}) {
                std::vector<QualifiedType> parameters(has_two_inputs ? 2 : 1,
                                                      {types.number(scalar, inputs)});
                parameters.push_back(
                    {types.number(integer_of_size(size_of(scalar), false), outputs)});
                overloads.push_back({types.number(scalar, outputs), std::move(parameters),
                                     has_two_inputs ? "shuffle2" : "shuffle"});
            }
        }
    }
    return overloads;
}

} // namespace

std::vector<Overload> built_in_overloads(std::string_view name, Types& types) {
    if (name == "shuffle" || name == "shuffle2") {
        return shuffle_overloads(name == "shuffle2", types);
    }
    // The extensions have the atomic functions under other names.
    const std::string wanted =
        name.starts_with("atom_") ? "atomic" + std::string(name.substr(4)) : std::string(name);
    std::vector<Overload> overloads;
    for (const Row& row : rows) {
        const std::vector<std::string_view> names = words_of(row.names);
        if (const auto found = std::ranges::find(names, wanted); found != names.end()) {
            add_overloads(row, *found, types, overloads);
        }
    }
    return overloads.empty() ? built_in_family_overloads(name, types) : overloads;
}

} // namespace clc
