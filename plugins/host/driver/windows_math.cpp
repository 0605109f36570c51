#include "host/driver/windows_math.hpp"

#include "base/libraries/library.hpp"
#include "base/text/words.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

namespace kiln::host {
namespace {

/// Bundles hold pointers by these names, so none may be taken out.
std::vector<std::string> math_names() {
    constexpr std::string_view of_doubles =
        "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fma fmod "
        "lgamma log log10 log1p log2 pow remainder sin sinh tan tanh tgamma";
    std::vector<std::string> names;
    for (const std::string_view name : base::split(of_doubles, ' ')) {
        names.emplace_back(name);
        names.push_back(std::string(name) + 'f');
    }
    return names;
}

} // namespace

std::string math_jumps() {
    std::string text;
    for (const std::string& name : math_names()) {
        // A program that includes <math.h> may have an inline function of the same name.
        text += fmt::format(".section .text${0},\"xr\"\n.linkonce discard\n"
                            ".globl {0}\n{0}: jmp *kiln_math_{0}(%rip)\n"
                            ".data\n.globl kiln_math_{0}\nkiln_math_{0}: .quad 0\n"
                            ".section .drectve\n.ascii \" -export:kiln_math_{0},data\"\n",
                            name);
    }
    // Clang joins a sine and a cosine into one call of these: void sincos(T x, T* sine, T* cosine).
    for (const auto& [suffix, move] : {std::pair("", "movsd"), std::pair("f", "movss")}) {
        text += fmt::format(".section .text$sincos{0},\"xr\"\n.linkonce discard\n"
                            ".globl sincos{0}\nsincos{0}: sub $56, %rsp\n"
                            "{1} %xmm0, 32(%rsp)\nmov %rdx, 40(%rsp)\nmov %r8, 48(%rsp)\n"
                            "call sin{0}\nmov 40(%rsp), %rax\n{1} %xmm0, (%rax)\n"
                            "{1} 32(%rsp), %xmm0\n"
                            "call cos{0}\nmov 48(%rsp), %rax\n{1} %xmm0, (%rax)\n"
                            "add $56, %rsp\nret\n",
                            suffix, move);
    }
    return text;
}

void connect_math(const base::LibraryImage& program) {
    static const base::Library library("ucrtbase.dll");
    for (const std::string& name : math_names()) {
        void* const function = library.find(name.c_str());
        if (function == nullptr) {
            plugin::fail(ErrorCode::driver_failure, "ucrtbase.dll has no " + name);
        }
        if (void* const pointer = program.find("kiln_math_" + name)) {
            *static_cast<void**>(pointer) = function;
        }
    }
}

} // namespace kiln::host
