#include "compiler/built_ins/table.hpp"

#include "compiler/built_ins/families.hpp"

#include <algorithm>

namespace clc {
namespace {

constexpr std::string_view reals = "float double";
constexpr std::string_view integers = "char uchar short ushort int uint long ulong";
constexpr std::string_view numbers = "char uchar short ushort int uint long ulong float double";
constexpr std::string_view words = "int uint long ulong";
constexpr std::string_view any_width = "1 2 3 4 8 16";
constexpr std::string_view points = "1 2 3 4";

/// Functions of scalars that also work on vectors, lane by lane.
Row each(std::string_view names, std::string_view signature, std::string_view scalars) {
    return {.names = names,
            .signature = signature,
            .scalars = scalars,
            .widths = any_width,
            .lanewise = true};
}

/// The overloads in which one scalar stands for all the lanes of an argument, as in max(int4, int).
Row on_vectors(std::string_view names, std::string_view signature, std::string_view scalars) {
    return {.names = names,
            .signature = signature,
            .scalars = scalars,
            .widths = "2 3 4 8 16",
            .lanewise = true};
}

Row family(std::string_view prefixes, Row::Family overloads) {
    return {.names = prefixes, .family = overloads};
}

constexpr Usage nothing{};
constexpr Usage range{.range = true};
constexpr Usage whole_range{.range = true, .whole_range = true};
constexpr Usage groups{.range = true, .group = true};
constexpr Usage place_in_range{.range = true, .item = true};
constexpr Usage place_in_group{.range = true, .group = true, .item = true};
constexpr Usage waits{.group = true, .waits = true};

constexpr auto single = CallForm::single;
constexpr auto overloaded = CallForm::overloaded;

// clang-format off
std::vector<Topic> work_item_topics() {
    return {
    {"work_items/ids.cuh", range, single, {{"get_work_dim", "uint"}}},
    {"work_items/ids.cuh", place_in_range, single, {{"get_global_id", "size_t uint"}}},
    {"work_items/ids.cuh", whole_range, single, {{"get_global_size get_global_offset", "size_t uint"}}},
    {"work_items/ids.cuh", place_in_group, single, {{"get_local_id", "size_t uint"}}},
    {"work_items/ids.cuh", groups, single, {{"get_local_size get_group_id get_num_groups", "size_t uint"}}},
    {"work_items/barrier.cuh", waits, single, {{"barrier", "void uint"}}},
    {"work_items/barrier.cuh", nothing, single, {{"mem_fence read_mem_fence write_mem_fence", "void uint"}}},
    {"work_items/async_copy.cuh", place_in_group, overloaded, {
        {"async_work_group_copy", "event_t T* const-T* size_t event_t", numbers, any_width}}},
    {"work_items/async_copy.cuh", waits, overloaded, {{"wait_group_events", "void int event_t*"}}},
    {"work_items/async_copy.cuh", place_in_group, CallForm::strided_copy, {
        {"async_work_group_strided_copy", "event_t T* const-T* size_t size_t event_t", numbers, any_width}}},
    {"work_items/async_copy.cuh", nothing, overloaded, {{"prefetch", "void const-T* size_t", numbers, any_width}}},
    {"", nothing, CallForm::print, {{"printf", "int const-char*"}}}};
}

std::vector<Topic> math_topics() {
    return {
    {"math/from_cuda.cuh", nothing, CallForm::from_cuda, {
        each("acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp2 exp10 expm1 "
             "fabs floor lgamma log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan "
             "tanh tgamma trunc", "T T", reals),
        each("atan2 copysign fdim fmax fmin fmod hypot nextafter remainder", "T T T", reals),
        on_vectors("fmax fmin", "T T S", reals),
        each("fma", "T T T T", reals),
        each("modf", "T T T*", reals),
        each("ldexp", "T T intN", reals),
        on_vectors("ldexp", "T T int", reals)}},
    {"math/mad.cuh", nothing, overloaded, {each("mad", "T T T T", reals)}},
    {"math/angles.cuh", nothing, overloaded, {
        each("acospi asinpi atanpi tanpi degrees radians", "T T", reals),
        each("atan2pi", "T T T", reals),
        each("sincos", "T T T*", reals)}},
    {"math/parts.cuh", nothing, overloaded, {
        each("maxmag minmag", "T T T", reals),
        each("fract", "T T T*", reals),
        each("frexp lgamma_r", "T T intN*", reals),
        each("remquo", "T T T intN*", reals),
        each("ilogb", "intN T", reals),
        each("nan", "floatT T", "uint ulong")}},
    {"math/powers.cuh", nothing, overloaded, {
        each("pow powr", "T T T", reals),
        each("pown rootn", "T T intN", reals)}},
    {"math/native.cuh", nothing, overloaded, {
        each("native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 "
             "native_recip native_rsqrt native_sin native_sqrt native_tan", "T T", "float"),
        each("native_divide native_powr", "T T T", "float")}},
    {"math/half_precision.cuh", nothing, overloaded, {
        each("half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip "
             "half_rsqrt half_sin half_sqrt half_tan", "T T", "float"),
        each("half_divide half_powr", "T T T", "float")}},
    {"math/min_max.cuh", nothing, overloaded, {
        each("max min", "T T T", numbers),
        on_vectors("max min", "T T S", numbers),
        each("clamp", "T T T T", numbers),
        on_vectors("clamp", "T T S S", numbers)}},
    {"math/interpolation.cuh", nothing, overloaded, {
        each("sign", "T T", reals),
        each("step", "T T T", reals),
        on_vectors("step", "T S T", reals),
        each("mix smoothstep", "T T T T", reals),
        on_vectors("mix", "T T T S", reals),
        on_vectors("smoothstep", "T S S T", reals)}},
    {"math/relational.cuh", nothing, CallForm::relational, {
        each("isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered "
             "isunordered", "testT T T", reals),
        each("isfinite isinf isnan isnormal signbit", "testT T", reals)}},
    {"math/geometry.cuh", nothing, overloaded, {
        {"cross", "T T T", reals, "3 4"},
        {"dot distance", "S T T", reals, points},
        {"length", "S T", reals, points},
        {"normalize", "T T", reals, points},
        {"fast_distance", "S T T", "float", points},
        {"fast_length", "S T", "float", points},
        {"fast_normalize", "T T", "float", points}}}};
}

std::vector<Topic> integer_and_vector_topics() {
    return {
    {"integers/arithmetic.cuh", nothing, overloaded, {
        each("abs", "unsignedT T", integers),
        each("abs_diff", "unsignedT T T", integers),
        each("add_sat sub_sat hadd rhadd mul_hi", "T T T", integers),
        each("mad_hi mad_sat", "T T T T", integers),
        each("mul24", "T T T", "int uint"),
        each("mad24", "T T T T", "int uint")}},
    {"integers/bits.cuh", nothing, overloaded, {
        each("clz popcount", "T T", integers),
        each("rotate", "T T T", integers),
        each("upsample", "wideT T unsignedT", "char uchar short ushort int uint")}},
    // The extensions have these under the names atom_add and so on, too.
    {"integers/atomics.cuh", nothing, overloaded, {
        {"atomic_add atomic_sub atomic_xchg atomic_min atomic_max atomic_and atomic_or atomic_xor", "T T* T", words},
        {"atomic_xchg", "T T* T", "float"},
        {"atomic_inc atomic_dec", "T T*", words},
        {"atomic_cmpxchg", "T T* T T", words}}},
    {"vectors/select.cuh", nothing, overloaded, {
        each("bitselect", "T T T T", numbers),
        {"any all", "int T", "char short int long", any_width},
        {"select", "T T T signedT", numbers, any_width},
        {"select", "T T T unsignedT", numbers, any_width}}},
    {"vectors/shuffle.cuh", nothing, overloaded, {family("shuffle", shuffles)}},
    {"types/traits.cuh", nothing, CallForm::typed, {family("as_", reinterpretations)}},
    {"conversions/convert.cuh", nothing, CallForm::typed, {family("convert_", conversions)}},
    {"conversions/load_store.cuh", nothing, CallForm::typed, {family("vload", loads)}},
    {"conversions/load_store.cuh", nothing, overloaded, {family("vstore", stores)}},
    {"conversions/half.cuh", nothing, CallForm::typed, {family("vload_half vloada_half", half_loads)}},
    {"conversions/half.cuh", nothing, overloaded, {family("vstore_half vstorea_half", half_stores)}}};
}

std::vector<Topic> image_topics() {
    return {
    {"images/read.cuh", nothing, overloaded, {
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
        {"read_imageui", "uint4 image3d_t int4"}}},
    {"images/write.cuh", nothing, overloaded, {
        {"write_imagef", "void image2d_t int2 float4"},
        {"write_imagef", "void image3d_t int4 float4"},
        {"write_imagei", "void image2d_t int2 int4"},
        {"write_imagei", "void image3d_t int4 int4"},
        {"write_imageui", "void image2d_t int2 uint4"},
        {"write_imageui", "void image3d_t int4 uint4"}}},
    {"images/image.cuh", nothing, overloaded, {
        {"get_image_width get_image_height get_image_channel_order get_image_channel_data_type", "int image2d_t"},
        {"get_image_width get_image_height get_image_channel_order get_image_channel_data_type", "int image3d_t"},
        {"get_image_depth", "int image3d_t"},
        {"get_image_dim", "int2 image2d_t"},
        {"get_image_dim", "int4 image3d_t"}}}};
}
// clang-format on

} // namespace

const std::vector<Topic>& built_in_table() {
    static const std::vector<Topic> table = [] {
        std::vector<Topic> all;
        for (const auto topics :
             {work_item_topics, math_topics, integer_and_vector_topics, image_topics}) {
            std::ranges::move(topics(), std::back_inserter(all));
        }
        return all;
    }();
    return table;
}

} // namespace clc
