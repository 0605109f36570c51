#include "compiler/built_ins/table.hpp"

#include "base/text/words.hpp"
#include "compiler/built_ins/families.hpp"
#include "compiler/built_ins/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clc::rows {
namespace {

constexpr Usage asks_space{.range = true, .needs_stack = true, .address_spaces = true};

std::string& new_text() {
    static std::deque<std::string> texts;
    return texts.emplace_back();
}

// clang-format off
std::vector<Topic> work_item_topics() {
    return {
    {"work_items/ids.cuh", range, single, {{"get_work_dim", "uint"}}},
    {"work_items/ids.cuh", place_in_range, single, {{"get_global_id", "size_t uint"}}},
    {"work_items/ids.cuh", whole_range, single, {{"get_global_size get_global_offset", "size_t uint"}}},
    {"work_items/ids.cuh", place_in_group, single, {{"get_local_id", "size_t uint"}}},
    {"work_items/ids.cuh", groups, single, {{"get_local_size get_group_id get_num_groups", "size_t uint"}}},
    {"work_items/ids.cuh", groups, single, {{"get_enqueued_local_size", "size_t uint"}}, "CL2.0"},
    {"work_items/linear_ids.cuh", place_in_group, single, {{"get_local_linear_id", "size_t"}}, "CL2.0"},
    {"work_items/linear_ids.cuh", {.range = true, .whole_range = true, .item = true}, single, {
        {"get_global_linear_id", "size_t"}}, "CL2.0"},
    {"work_items/barrier.cuh", waits, single, {{"barrier", "void uint"}}},
    {"work_items/barrier.cuh", waits, single, {
        {"work_group_barrier", "void uint"},
        {"work_group_barrier", "void uint memory_scope"}}, "CL2.0"},
    {"work_items/address_spaces.cuh", asks_space, CallForm::address_cast, {
        {"to_global to_local to_private", "void* const-void*"}}, "__opencl_c_generic_address_space"},
    {"work_items/address_spaces.cuh", asks_space, single, {
        {"get_fence", "uint const-void*"}}, "__opencl_c_generic_address_space"},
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
        each("nan", "floatT T", "ushort uint ulong")}},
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
    {"integers/bits.cuh", nothing, overloaded, {each("ctz", "T T", integers)}, "CL2.0"},
    {"integers/dot.cuh", nothing, overloaded, {
        {"dot", "uint uchar4 uchar4"},
        {"dot", "int char4 T", "char uchar", "4"},
        {"dot", "int uchar4 char4"},
        {"dot_acc_sat", "uint uchar4 uchar4 uint"},
        {"dot_acc_sat", "int char4 T int", "char uchar", "4"},
        {"dot_acc_sat", "int uchar4 char4 int"},
        {"dot_4x8packed_uu_uint", "uint uint uint"},
        {combined("dot_4x8packed_", "ss_int us_int su_int"), "int uint uint"},
        {"dot_acc_sat_4x8packed_uu_uint", "uint uint uint uint"},
        {combined("dot_acc_sat_4x8packed_", "ss_int us_int su_int"), "int uint uint int"}},
     "cl_khr_integer_dot_product"},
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
// clang-format on

} // namespace

std::string_view combined(std::string_view prefixes, std::string_view suffixes) {
    std::string& names = new_text();
    for (const std::string_view prefix : base::split(prefixes, ' ')) {
        for (const std::string_view suffix : base::split(suffixes, ' ')) {
            names.append(names.empty() ? "" : " ").append(prefix).append(suffix);
        }
    }
    return names;
}

std::string_view spaced(std::initializer_list<std::string_view> parts) {
    return new_text() = fmt::format("{}", fmt::join(parts, " "));
}

} // namespace clc::rows

namespace clc {

const std::vector<Topic>& built_in_table() {
    static const std::vector<Topic> table = [] {
        std::vector<Topic> all;
        for (const auto topics :
             {rows::work_item_topics, rows::math_topics, rows::integer_and_vector_topics,
              rows::image_topics, rows::group_topics, rows::atomic_topics, rows::clang_topics}) {
            std::ranges::move(topics(), std::back_inserter(all));
        }
        return all;
    }();
    return table;
}

} // namespace clc
