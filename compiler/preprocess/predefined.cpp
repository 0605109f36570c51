#include "compiler/preprocess/predefined.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/keywords.hpp"
#include "compiler/preprocess/lexer.hpp"

#include <algorithm>
#include <array>

namespace clc {
namespace {

using NamedValue = std::pair<std::string_view, std::string_view>;

/// A space stands between any two tokens of a value.
constexpr auto plain_constants = std::to_array<NamedValue>({
    {"CHAR_BIT", "8"},
    {"CHAR_MAX", "127"},
    {"CHAR_MIN", "( - 128 )"},
    {"SCHAR_MAX", "127"},
    {"SCHAR_MIN", "( - 128 )"},
    {"UCHAR_MAX", "255"},
    {"SHRT_MAX", "32767"},
    {"SHRT_MIN", "( - 32768 )"},
    {"USHRT_MAX", "65535"},
    {"INT_MAX", "2147483647"},
    {"INT_MIN", "( - 2147483647 - 1 )"},
    {"UINT_MAX", "0xffffffffU"},
    {"LONG_MAX", "0x7fffffffffffffffL"},
    {"LONG_MIN", "( - 0x7fffffffffffffffL - 1 )"},
    {"ULONG_MAX", "0xffffffffffffffffUL"},
    {"MAXFLOAT", "0x1.fffffep127f"},
    {"HUGE_VALF", "1e999f"},
    {"HUGE_VAL", "1e999"},
    {"INFINITY", "1e999f"},
    {"NAN", "__kiln_nan"},
    {"FP_ILOGB0", "( - 2147483647 - 1 )"},
    {"FP_ILOGBNAN", "2147483647"},
    {"FLT_DIG", "6"},
    {"FLT_MANT_DIG", "24"},
    {"FLT_MAX_10_EXP", "38"},
    {"FLT_MAX_EXP", "128"},
    {"FLT_MIN_10_EXP", "( - 37 )"},
    {"FLT_MIN_EXP", "( - 125 )"},
    {"FLT_RADIX", "2"},
    {"FLT_MAX", "0x1.fffffep127f"},
    {"FLT_MIN", "0x1p-126f"},
    {"FLT_EPSILON", "0x1p-23f"},
    {"DBL_DIG", "15"},
    {"DBL_MANT_DIG", "53"},
    {"DBL_MAX_10_EXP", "308"},
    {"DBL_MAX_EXP", "1024"},
    {"DBL_MIN_10_EXP", "( - 307 )"},
    {"DBL_MIN_EXP", "( - 1021 )"},
    {"DBL_RADIX", "2"},
    {"DBL_MAX", "0x1.fffffffffffffp1023"},
    {"DBL_MIN", "0x1p-1022"},
    {"DBL_EPSILON", "0x1p-52"},
    {"CLK_LOCAL_MEM_FENCE", "1"},
    {"CLK_GLOBAL_MEM_FENCE", "2"},
    {"CLK_NORMALIZED_COORDS_FALSE", "0"},
    {"CLK_NORMALIZED_COORDS_TRUE", "1"},
    {"CLK_ADDRESS_NONE", "0"},
    {"CLK_ADDRESS_CLAMP_TO_EDGE", "2"},
    {"CLK_ADDRESS_CLAMP", "4"},
    {"CLK_ADDRESS_REPEAT", "6"},
    {"CLK_ADDRESS_MIRRORED_REPEAT", "8"},
    {"CLK_FILTER_NEAREST", "0x10"},
    {"CLK_FILTER_LINEAR", "0x20"},
    {"NULL", "( ( void * ) 0 )"},
    {"CLK_R", "0x10b0"},
    {"CLK_A", "0x10b1"},
    {"CLK_RG", "0x10b2"},
    {"CLK_RA", "0x10b3"},
    {"CLK_RGB", "0x10b4"},
    {"CLK_RGBA", "0x10b5"},
    {"CLK_BGRA", "0x10b6"},
    {"CLK_ARGB", "0x10b7"},
    {"CLK_INTENSITY", "0x10b8"},
    {"CLK_LUMINANCE", "0x10b9"},
    {"CLK_Rx", "0x10ba"},
    {"CLK_RGx", "0x10bb"},
    {"CLK_RGBx", "0x10bc"},
    {"CLK_sRGB", "0x10bf"},
    {"CLK_sRGBx", "0x10c0"},
    {"CLK_sRGBA", "0x10c1"},
    {"CLK_sBGRA", "0x10c2"},
    {"CLK_ABGR", "0x10c3"},
    {"CLK_SNORM_INT8", "0x10d0"},
    {"CLK_SNORM_INT16", "0x10d1"},
    {"CLK_UNORM_INT8", "0x10d2"},
    {"CLK_UNORM_INT16", "0x10d3"},
    {"CLK_UNORM_SHORT_565", "0x10d4"},
    {"CLK_UNORM_SHORT_555", "0x10d5"},
    {"CLK_UNORM_INT_101010", "0x10d6"},
    {"CLK_SIGNED_INT8", "0x10d7"},
    {"CLK_SIGNED_INT16", "0x10d8"},
    {"CLK_SIGNED_INT32", "0x10d9"},
    {"CLK_UNSIGNED_INT8", "0x10da"},
    {"CLK_UNSIGNED_INT16", "0x10db"},
    {"CLK_UNSIGNED_INT32", "0x10dc"},
    {"CLK_HALF_FLOAT", "0x10dd"},
    {"CLK_FLOAT", "0x10de"},
});

/// Each is a double, and with _F after its name a float.
constexpr auto mathematical_constants = std::to_array<NamedValue>({
    {"M_E", "2.718281828459045"},
    {"M_LOG2E", "1.4426950408889634"},
    {"M_LOG10E", "0.4342944819032518"},
    {"M_LN2", "0.6931471805599453"},
    {"M_LN10", "2.302585092994046"},
    {"M_PI", "3.141592653589793"},
    {"M_PI_2", "1.5707963267948966"},
    {"M_PI_4", "0.7853981633974483"},
    {"M_1_PI", "0.3183098861837907"},
    {"M_2_PI", "0.6366197723675814"},
    {"M_2_SQRTPI", "1.1283791670955126"},
    {"M_SQRT2", "1.4142135623730951"},
    {"M_SQRT1_2", "0.7071067811865476"},
});

/// What C compilers say of the language and the machine. Left undefined, a test such as
/// `#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__` would compare 0 with 0, and hold.
constexpr auto machine_macros = std::to_array<NamedValue>({
    {"__STDC__", "1"},
    {"__STDC_HOSTED__", "1"},
    {"__STDC_VERSION__", "199901L"},
    {"CL_VERSION_1_0", "100"},
    {"CL_VERSION_1_1", "110"},
    {"CL_VERSION_1_2", "120"},
    {"CL_VERSION_2_0", "200"},
    {"CL_VERSION_3_0", "300"},
    {"__ORDER_LITTLE_ENDIAN__", "1234"},
    {"__ORDER_BIG_ENDIAN__", "4321"},
    {"__ORDER_PDP_ENDIAN__", "3412"},
    {"__BYTE_ORDER__", "1234"},
    {"__FINITE_MATH_ONLY__", "0"},
    {"__CHAR_BIT__", "8"},
    {"__SIZEOF_SHORT__", "2"},
    {"__SIZEOF_INT__", "4"},
    {"__SIZEOF_LONG__", "8"},
    {"__SIZEOF_FLOAT__", "4"},
    {"__SIZEOF_DOUBLE__", "8"},
    {"__SIZEOF_POINTER__", "8"},
    {"__SIZEOF_SIZE_T__", "8"},
    {"__SIZEOF_PTRDIFF_T__", "8"},
    {"__POINTER_WIDTH__", "64"},
    {"__SCHAR_MAX__", "127"},
    {"__SHRT_MAX__", "32767"},
    {"__INT_MAX__", "2147483647"},
    {"__LONG_MAX__", "0x7fffffffffffffffL"},
    {"__SIZE_MAX__", "0xffffffffffffffffUL"},
    {"__SIZE_TYPE__", "unsigned long"},
    {"__PTRDIFF_TYPE__", "long"},
    {"__kernel_exec(count,type)", "__kernel"},
    {"kernel_exec(count,type)", "__kernel"},
});

/// Each is defined as 1.
constexpr std::string_view flag_macros =
    "__ENDIAN_LITTLE__ __LITTLE_ENDIAN__ __LP64__ _LP64 __IMAGE_SUPPORT__ __opencl_c_int64 "
    "FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMA_HALF";

/// These are macros under every standard.
constexpr std::string_view extensions =
    "cl_khr_fp16 cl_khr_fp64 cl_khr_3d_image_writes cl_khr_byte_addressable_store "
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_srgb_image_writes "
    "cl_khr_subgroups cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_vote "
    "cl_khr_subgroup_ballot cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle "
    "cl_khr_subgroup_shuffle_relative cl_khr_subgroup_clustered_reduce cl_khr_subgroup_rotate "
    "cl_intel_subgroups cl_khr_integer_dot_product __opencl_c_integer_dot_product_input_4x8bit "
    "__opencl_c_integer_dot_product_input_4x8bit_packed";

/// These are macros from OpenCL C 2.0 on.
constexpr std::string_view modern_features =
    "__opencl_c_3d_image_writes __opencl_c_fp64 __opencl_c_images __opencl_c_int64 "
    "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
    "__opencl_c_atomic_scope_device "
    "__opencl_c_atomic_scope_all_devices __opencl_c_generic_address_space "
    "__opencl_c_program_scope_global_variables __opencl_c_read_write_images __opencl_c_subgroups "
    "__opencl_c_work_group_collective_functions cl_ext_float_atomics";

constexpr auto modern_macros = std::to_array<NamedValue>({
    {"ATOMIC_VAR_INIT(value)", "( value )"},
    {"ATOMIC_FLAG_INIT", "0"},
    {"CLK_IMAGE_MEM_FENCE", "4"},
});

/// The features of cl_ext_float_atomics, such as __opencl_c_ext_fp32_global_atomic_add.
std::vector<std::string> float_atomic_features() {
    std::vector<std::string> features;
    for (const std::string bits : {"16", "32", "64"}) {
        for (const char* const space : {"_global_atomic_", "_local_atomic_"}) {
            const std::string start = "__opencl_c_ext_fp" + bits + space;
            features.insert(features.end(), {start + "add", start + "min_max"});
            if (bits == "16") {
                features.push_back(start + "load_store");
            }
        }
    }
    return features;
}

MacroDefinitions predefined_constants() {
    MacroDefinitions macros;
    for (const auto& [name, value] : plain_constants) {
        macros.emplace(name, value);
    }
    for (const auto& [name, value] : mathematical_constants) {
        macros.emplace(name, value);
        macros.emplace(std::string(name) + "_F", std::string(value) + 'f');
    }
    return macros;
}

} // namespace

std::vector<std::string> translated_features() {
    std::vector<std::string> features = float_atomic_features();
    for (const std::string_view list : {extensions, modern_features}) {
        for (const std::string_view name : base::split(list, ' ')) {
            features.emplace_back(name);
        }
    }
    std::ranges::sort(features);
    return features;
}

MacroDefinitions predefined_macros(Standard standard) {
    MacroDefinitions macros = predefined_constants();
    for (const auto& [name, value] : machine_macros) {
        macros.emplace(name, value);
    }
    const auto define_flags = [&](std::string_view names) {
        for (const std::string_view name : base::split(names, ' ')) {
            macros.emplace(name, "1");
        }
    };
    define_flags(flag_macros);
    define_flags(extensions);
    if (standard != Standard::cl1_2) {
        for (const std::string& feature : translated_features()) {
            macros.emplace(feature, "1");
        }
        macros.insert(modern_macros.begin(), modern_macros.end());
    }
    macros["__OPENCL_VERSION__"] = macros["__OPENCL_C_VERSION__"] =
        std::to_string(static_cast<int>(standard));
    return macros;
}

std::set<std::string> predefined_features() {
    std::set<std::string> features;
    for (const std::string_view attribute :
         base::split("aligned always_inline const ext_vector_type fallthrough noinline "
                     "opencl_unroll_hint overloadable packed pure reqd_work_group_size unused used "
                     "vec_type_hint work_group_size_hint address_space cleanup mode vector_size "
                     "transparent_union intel_reqd_sub_group_size",
                     ' ')) {
        features.insert("__has_attribute(" + std::string(attribute) + ')');
    }
    return features;
}

void expand_predefined_constants(Tokens& tokens) {
    static const MacroDefinitions macros = [] {
        MacroDefinitions all = predefined_constants();
        all.insert(modern_macros.begin(), modern_macros.end());
        // Only plain names are replaced here, and `+(value)` means what the macro would.
        all["ATOMIC_VAR_INIT"] = "+";
        return all;
    }();
    std::vector<Token> expanded;
    expanded.reserve(tokens.list.size());
    for (Token& token : tokens.list) {
        const auto macro =
            token.kind == Token::Kind::identifier ? macros.find(token.text) : macros.end();
        if (macro == macros.end()) {
            expanded.push_back(std::move(token));
            continue;
        }
        for (const std::string_view text : base::split(macro->second, ' ')) {
            expanded.push_back({first_token_of(text).first, std::string(text), token.location});
        }
    }
    tokens.list = std::move(expanded);
}

} // namespace clc
