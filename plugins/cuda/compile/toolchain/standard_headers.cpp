#include "cuda/compile/toolchain/standard_headers.hpp"

#include <fmt/core.h>

namespace kiln::cuda {
namespace {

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
    // NVRTC declares by itself what device code has of these.
    for (const char* name : {"assert.h", "cassert", "stdio.h", "stdlib.h", "string.h"}) {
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

} // namespace kiln::cuda
