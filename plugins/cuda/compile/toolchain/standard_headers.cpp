#include "cuda/compile/toolchain/standard_headers.hpp"

#include "base/text/words.hpp"

#include <fmt/core.h>

#include <array>

namespace kiln::cuda {
namespace {

constexpr std::array<std::string_view, 9> runtime_headers{
    "builtin_types.h",    "cuda_runtime.h",
    "cuda_runtime_api.h", "device_atomic_functions.h",
    "device_functions.h", "device_launch_parameters.h",
    "driver_types.h",     "vector_functions.h",
    "vector_types.h"};

/// Such as PRIu32, for printf.
std::string format_macros() {
    std::string text;
    for (const char letter : std::string_view("diouxX")) {
        for (const auto& [type, length] :
             {std::pair("8", ""), std::pair("16", ""), std::pair("32", ""), std::pair("64", "ll"),
              std::pair("PTR", "ll")}) {
            text += fmt::format("#define PRI{0}{1} \"{2}{0}\"\n", letter, type, length);
        }
    }
    return text;
}

std::map<std::string, std::string, std::less<>> make_headers() {
    const std::string once = "#pragma once\n";
    std::map<std::string, std::string, std::less<>> headers;
    headers["stdint.h"] = once +
#include "standard_types.cuh.inc"
        ;
    headers["math.h"] = once +
#include "standard_math.cuh.inc"
        ;
    headers["cmath"] = "#include <math.h>\n";
    for (const char* name :
         {"cstdint", "cstddef", "stddef.h", "cfloat", "float.h", "climits", "limits.h"}) {
        headers[name] = "#include <stdint.h>\n";
    }
    headers["inttypes.h"] = once + "#include <stdint.h>\n" + format_macros();
    headers["cinttypes"] = "#include <inttypes.h>\n";
    // What device code has of these is part of C++, or NVRTC declares it, or it is an implicit
    // name.
    for (const char* name :
         {"assert.h", "cassert", "ciso646", "cstdalign", "cstdarg", "cstdbool", "ctime",
          "initializer_list", "iso646.h", "memory.h", "new", "stdalign.h", "stdarg.h", "stdbool.h",
          "stdio.h", "stdlib.h", "string.h", "sys/types.h", "time.h"}) {
        headers[name] = "";
    }
    for (const auto& [name, functions] :
         {std::pair("cstdio", "::printf"), std::pair("cstring", "::memcpy, ::memset"),
          std::pair("cstdlib", "::abs, ::malloc, ::free")}) {
        headers[name] = once + "namespace std { using " + functions + "; }\n";
    }
    for (const char* name :
         {"array", "bit", "complex", "functional", "limits", "tuple", "type_traits", "utility"}) {
        headers[name] = fmt::format(
            "#pragma once\n#if !__has_include(<cuda/std/{0}>)\n"
            "#error <{0}> needs the CCCL headers of the toolkit\n#endif\n"
            "#include <cuda/std/{0}>\nnamespace std {{ using namespace ::cuda::std; }}\n",
            name);
    }
    return headers;
}

} // namespace

const std::map<std::string, std::string, std::less<>>& standard_headers() {
    static const auto* const never_destroyed = new auto(make_headers());
    return *never_destroyed;
}

bool is_runtime_header(std::string_view name) {
    return name == "cuda.h" || std::ranges::count(runtime_headers, name) != 0;
}

std::map<std::string, std::string> missing_runtime_headers(const Toolkit& toolkit) {
    std::map<std::string, std::string> headers;
    if (toolkit.include_folders.empty()) {
        for (const std::string_view name : runtime_headers) {
            headers.emplace(name, "");
        }
    }
    return headers;
}

std::string driver_header(const Toolkit& toolkit) {
    std::string text =
        toolkit.include_folders.empty()
            ? ""
            : this_machine().read(toolkit.include_folders.front() + "/cuda.h", PTRDIFF_MAX);
    if (text.empty()) {
        return fmt::format("#include <stdint.h>\n#define CUDA_VERSION {}\n", toolkit.version);
    }
    // NVRTC refuses even the declaration of a host function.
    base::replace_all(text, "CUresult CUDAAPI", "__device__ CUresult");
    return text;
}

} // namespace kiln::cuda
