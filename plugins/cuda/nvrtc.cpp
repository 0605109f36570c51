#include "cuda/nvrtc.hpp"

#include "cuda/library.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

#include <memory>

namespace kiln::cuda {

Nvrtc::Nvrtc(const Toolkit& toolkit) {
    if (!toolkit.builtins.empty()) {
        open_library(toolkit.builtins);
    }
    const SymbolFinder symbol = open_library(toolkit.nvrtc);
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(symbol(name));
        if (function == nullptr) {
            plugin::fail(ErrorCode::driver_failure,
                         fmt::format("{} has no {}", toolkit.nvrtc.string(), name));
        }
    };
    find(get_error_string_, "nvrtcGetErrorString");
    find(create_program_, "nvrtcCreateProgram");
    find(destroy_program_, "nvrtcDestroyProgram");
    find(add_name_expression_, "nvrtcAddNameExpression");
    find(compile_program_, "nvrtcCompileProgram");
    find(get_lowered_name_, "nvrtcGetLoweredName");
    find(get_log_size_, "nvrtcGetProgramLogSize");
    find(get_log_, "nvrtcGetProgramLog");
    find(get_ptx_size_, "nvrtcGetPTXSize");
    find(get_ptx_, "nvrtcGetPTX");
    find(get_cubin_size_, "nvrtcGetCUBINSize");
    find(get_cubin_, "nvrtcGetCUBIN");

    decltype(&nvrtcVersion) get_version = nullptr;
    find(get_version, "nvrtcVersion");
    int major = 0;
    int minor = 0;
    check(get_version(&major, &minor), "nvrtcVersion");
    version_ = (major * 1000) + (minor * 10);

    // The list in nvrtc.h is wrong.
    decltype(&nvrtcGetNumSupportedArchs) count_architectures = nullptr;
    decltype(&nvrtcGetSupportedArchs) get_architectures = nullptr;
    find(count_architectures, "nvrtcGetNumSupportedArchs");
    find(get_architectures, "nvrtcGetSupportedArchs");
    int count = 0;
    check(count_architectures(&count), "nvrtcGetNumSupportedArchs");
    architectures_.resize(static_cast<std::size_t>(count));
    check(get_architectures(architectures_.data()), "nvrtcGetSupportedArchs");
}

void Nvrtc::check(nvrtcResult result, const char* call) const {
    if (result != NVRTC_SUCCESS) {
        plugin::fail(result == NVRTC_ERROR_OUT_OF_MEMORY ? ErrorCode::out_of_memory
                                                         : ErrorCode::driver_failure,
                     fmt::format("{} gave {}", call, get_error_string_(result)), result);
    }
}

template <class Size, class Get>
std::string Nvrtc::fetch(nvrtcProgram program, Size size_of, Get get, const char* call) const {
    std::size_t size = 0;
    check(size_of(program, &size), call);
    std::string bytes(size, '\0');
    if (size != 0) {
        check(get(program, bytes.data()), call);
    }
    return bytes;
}

NvrtcOutput Nvrtc::compile(const NvrtcInput& input) const {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const NvrtcInput::Header& header : input.headers) {
        names.push_back(header.name);
        texts.push_back(header.text);
    }
    nvrtcProgram program = nullptr;
    check(create_program_(&program, input.source.c_str(), input.name.c_str(),
                          static_cast<int>(names.size()), texts.data(), names.data()),
          "nvrtcCreateProgram");
    const std::unique_ptr<nvrtcProgram, decltype(destroy_program_)> owner(&program,
                                                                          destroy_program_);
    for (const std::string& expression : input.expressions) {
        check(add_name_expression_(program, expression.c_str()), "nvrtcAddNameExpression");
    }

    // Otherwise it looks for headers in the working directory.
    std::vector<const char*> options{"--no-source-include"};
    if (version_ >= 12090) {
        // Otherwise it starts the driver, to keep a cache of its own there.
        options.push_back("--no-cache");
    }
    for (const std::string& option : input.options) {
        options.push_back(option.c_str());
    }
    NvrtcOutput output{
        .result = compile_program_(program, static_cast<int>(options.size()), options.data())};
    const auto as_text = [](std::string bytes) {
        return bytes.erase(std::min(bytes.find('\0'), bytes.size()));
    };
    output.log = as_text(fetch(program, get_log_size_, get_log_, "nvrtcGetProgramLog"));
    if (!output.ok()) {
        return output;
    }
    output.ptx = as_text(fetch(program, get_ptx_size_, get_ptx_, "nvrtcGetPTX"));
    output.cubin = fetch(program, get_cubin_size_, get_cubin_, "nvrtcGetCUBIN");
    for (const std::string& expression : input.expressions) {
        const char* symbol = nullptr;
        check(get_lowered_name_(program, expression.c_str(), &symbol), "nvrtcGetLoweredName");
        output.symbols.emplace_back(symbol);
    }
    return output;
}

} // namespace kiln::cuda
