#include "cuda/compile/toolchain/nvrtc.hpp"

#include "base/libraries/library.hpp"
#include "base/processes/signals.hpp"
#include "cuda/compile/toolchain/standard_headers.hpp"
#include "cuda/driver/library.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

#include <nvrtc.h>

#include <algorithm>
#include <mutex>

namespace kiln::cuda {

namespace {

class Nvrtc final : public Toolchain {
public:
    explicit Nvrtc(const Toolkit& toolkit);

    const std::vector<int>& architectures() const override { return architectures_; }
    bool uses_host_preprocessor() const override { return false; }
    ToolchainOutput compile(const ToolchainInput& input) const override;

private:
    using OwnedProgram = std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)>;

    void run_first_compile() const;
    std::map<std::string, std::string> toolkit_stand_ins(const plugin::Sources& files) const;
    void check(nvrtcResult result, const char* call) const;
    /// Calls one of NVRTC's pairs of functions, such as nvrtcGetPTXSize and nvrtcGetPTX.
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
    Toolkit toolkit_;
    std::vector<int> architectures_;
    std::vector<std::string> own_options_;
};

Nvrtc::Nvrtc(const Toolkit& toolkit) : toolkit_(toolkit) {
    // NVRTC asks the system's loader for libnvrtc-builtins by name, and doesn't look beside itself.
    // Once the right one is loaded, that is what it gets.
    if (!toolkit.builtins.empty()) {
        open_library(toolkit.builtins);
    }
    const base::Library library = open_library(toolkit.nvrtc);
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = library.function<Function>(name);
        if (function == nullptr) {
            plugin::fail(ErrorCode::driver_failure,
                         fmt::format("{} has no {}", toolkit.nvrtc, name));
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
    if (std::pair(major, minor) >= std::pair(12, 9)) {
        // Otherwise it starts the driver, to keep a cache of its own there.
        own_options_.emplace_back("--no-cache");
    }
    for (const std::string& folder : toolkit.include_folders) {
        own_options_.push_back("--include-path=" + folder);
    }

    // The library is asked, since the list of architectures in nvrtc.h is wrong.
    decltype(&nvrtcGetNumSupportedArchs) count_architectures = nullptr;
    decltype(&nvrtcGetSupportedArchs) get_architectures = nullptr;
    find(count_architectures, "nvrtcGetNumSupportedArchs");
    find(get_architectures, "nvrtcGetSupportedArchs");
    int count = 0;
    check(count_architectures(&count), "nvrtcGetNumSupportedArchs");
    architectures_.resize(static_cast<std::size_t>(count));
    check(get_architectures(architectures_.data()), "nvrtcGetSupportedArchs");
    std::ranges::sort(architectures_);
    run_first_compile();
}

/// For as long as a process's first compile lasts, NVRTC's own handlers of SIGINT and SIGTERM are
/// in place, and they end the process. So the first is one that fails on an option, which cuts
/// that time to a quarter of a millisecond.
void Nvrtc::run_first_compile() const {
    // NVRTC puts the handlers back without their flags.
    const base::SavedSignals signals;
    nvrtcProgram program = nullptr;
    check(create_program_(&program, "", "first.cu", 0, nullptr, nullptr), "nvrtcCreateProgram");
    const OwnedProgram owner(&program, destroy_program_);
    std::vector<const char*> options{"--diag-suppress=99999"};
    for (const std::string& option : own_options_) {
        options.push_back(option.c_str());
    }
    compile_program_(program, static_cast<int>(options.size()), options.data());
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

std::map<std::string, std::string> Nvrtc::toolkit_stand_ins(const plugin::Sources& files) const {
    std::map<std::string, std::string> headers = missing_runtime_headers(toolkit_);
    // It has a megabyte, so it is only read for a program that names it.
    for (std::size_t file = 0; file < files.count(); ++file) {
        if (files.text(file).find("#include <cuda.h>") != std::string::npos) {
            headers["cuda.h"] = driver_header(toolkit_);
            break;
        }
    }
    return headers;
}

ToolchainOutput Nvrtc::compile(const ToolchainInput& input) const {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (std::size_t file = 1; file < input.files.count(); ++file) {
        names.push_back(input.files.name(file).c_str());
        texts.push_back(input.files.text(file).c_str());
    }
    for (const auto& [name, text] : standard_headers()) {
        names.push_back(name.c_str());
        texts.push_back(text.c_str());
    }
    const std::map<std::string, std::string> stand_ins = toolkit_stand_ins(input.files);
    for (const auto& [name, text] : stand_ins) {
        names.push_back(name.c_str());
        texts.push_back(text.c_str());
    }
    nvrtcProgram program = nullptr;
    check(create_program_(&program, input.source.c_str(), input.files.name(0).c_str(),
                          static_cast<int>(names.size()), texts.data(), names.data()),
          "nvrtcCreateProgram");
    const OwnedProgram owner(&program, destroy_program_);
    for (const std::string& expression : input.expressions) {
        check(add_name_expression_(program, expression.c_str()), "nvrtcAddNameExpression");
    }

    // NVRTC looks on disk for a header in quotes. --no-source-include would stop that, but breaks
    // the toolkit's own headers. It isn't needed: the core has replaced every name in quotes with
    // that of a file that is passed here.
    const std::string architecture = "--gpu-architecture=" + input.architecture.name();
    std::vector<const char*> options{architecture.c_str()};
    for (const auto* const list : {&own_options_, &input.options}) {
        for (const std::string& option : *list) {
            options.push_back(option.c_str());
        }
    }
    ToolchainOutput output{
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

} // namespace

std::unique_ptr<Toolchain> make_nvrtc(const Toolkit& toolkit) {
    return std::make_unique<Nvrtc>(toolkit);
}

} // namespace kiln::cuda
