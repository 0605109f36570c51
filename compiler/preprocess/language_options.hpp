#pragma once

#include <cstdint>

namespace clc {

/// Each has the value of its `__OPENCL_C_VERSION__`.
enum class Standard : std::uint16_t { cl1_2 = 120, cl2_0 = 200, cl3_0 = 300 };

/// The build options that change what a program means.
struct LanguageOptions {
    Standard standard = Standard::cl1_2;
    /// A floating literal with no suffix is a float, as with -cl-single-precision-constant.
    bool has_float_literals = false;
    /// Every group must be whole, as with -cl-uniform-work-group-size.
    bool has_uniform_groups = false;

    /// Whether it has the generic address space and variables at program scope.
    bool is_modern() const { return standard != Standard::cl1_2; }
    /// Whether the local size need not divide the range.
    bool allows_partial_groups() const { return is_modern() && !has_uniform_groups; }
};

} // namespace clc
