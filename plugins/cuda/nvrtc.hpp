#pragma once

#include "cuda/toolkit.hpp"

#include <nvrtc.h>

#include <span>
#include <string>
#include <vector>

namespace kiln::cuda {

struct NvrtcInput {
    struct Header {
        const char* name;
        const char* text;
    };

    std::string name;
    std::string source;
    std::vector<Header> headers{};
    std::vector<std::string> options{};
    /// C++ expressions whose symbols are wanted.
    std::vector<std::string> expressions{};
};

struct NvrtcOutput {
    nvrtcResult result = NVRTC_SUCCESS;
    std::string log{};
    /// The rest is empty if the compile failed, and `cubin` also for a virtual architecture.
    std::string ptx{};
    std::string cubin{};
    /// One per expression.
    std::vector<std::string> symbols{};

    bool ok() const { return result == NVRTC_SUCCESS; }
};

/// A toolkit's run-time compiler. All functions throw a Failure.
class Nvrtc {
public:
    explicit Nvrtc(const Toolkit& toolkit);

    /// Such as 13000 for 13.0.
    int version() const { return version_; }
    /// Such as 90 for sm_90, in ascending order.
    const std::vector<int>& architectures() const { return architectures_; }

    /// A program that is at fault is a result, not a Failure.
    NvrtcOutput compile(const NvrtcInput& input) const;

private:
    void check(nvrtcResult result, const char* call) const;
    template <class Size, class Get>
    std::string fetch(nvrtcProgram program, Size size_of, Get get, const char* call) const;

    decltype(&nvrtcGetErrorString) get_error_string_ = nullptr;
    decltype(&nvrtcCreateProgram) create_program_ = nullptr;
    decltype(&nvrtcDestroyProgram) destroy_program_ = nullptr;
    decltype(&nvrtcAddNameExpression) add_name_expression_ = nullptr;
    decltype(&nvrtcCompileProgram) compile_program_ = nullptr;
    decltype(&nvrtcGetLoweredName) get_lowered_name_ = nullptr;
    decltype(&nvrtcGetProgramLogSize) get_log_size_ = nullptr;
    decltype(&nvrtcGetProgramLog) get_log_ = nullptr;
    decltype(&nvrtcGetPTXSize) get_ptx_size_ = nullptr;
    decltype(&nvrtcGetPTX) get_ptx_ = nullptr;
    decltype(&nvrtcGetCUBINSize) get_cubin_size_ = nullptr;
    decltype(&nvrtcGetCUBIN) get_cubin_ = nullptr;
    int version_ = 0;
    std::vector<int> architectures_;
};

} // namespace kiln::cuda
