#include "cuda/compile/compiler.hpp"

#include "backend_kit/checks.hpp"
#include "backend_kit/compile_output.hpp"
#include "backend_kit/opencl_options.hpp"
#include "backend_kit/raw_options.hpp"
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/cuda_cpp.hpp"
#include "cuda/compile/opencl_c.hpp"
#include "cuda/compile/toolchain/nvcc.hpp"
#include "cuda/compile/toolchain/nvrtc.hpp"
#include "cuda/compile/toolchain/standard_headers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

namespace kiln::cuda {
namespace {

Toolkit require_toolkit(const plugin::Host& host, const ToolkitNeeds& needs) {
    ToolkitSearch search = search_toolkit(this_machine(), needs);
    std::string tried;
    for (const auto& [place, reason, is_stale_variable] : search.rejections) {
        tried += fmt::format("\n  {}: {}", place, reason);
        if (is_stale_variable && search.toolkit) {
            host.log(LogLevel::warning,
                     fmt::format("ignoring {}: {}; using {}", place, reason, search.toolkit->root));
        }
    }
    if (search.toolkit) {
        return std::move(*search.toolkit);
    }
    if (needs.configured) {
        plugin::fail(ErrorCode::invalid_config,
                     "'options.cuda.toolkit' is wrong: " + search.rejections.front().reason);
    }
    plugin::fail(
        ErrorCode::unavailable,
        "no usable CUDA toolkit was found; install one, or set 'options.cuda.toolkit'. Tried:" +
            tried);
}

std::chrono::milliseconds nvcc_time_limit(const plugin::Host& host) {
    constexpr long long one_day = 86'400'000;
    const long long limit = std::stoll(host.option("nvcc_timeout_ms").value_or("300000"));
    if (limit <= 0) {
        plugin::fail(ErrorCode::invalid_config, "'options.cuda.nvcc_timeout_ms' must be positive");
    }
    return std::chrono::milliseconds(std::min(limit, one_day));
}

std::vector<std::string> options_for(const plugin::CompileRequest& request) {
    kit::refuse_file_options(request.raw_options,
                             {"-I", "-include", "--include-path", "--pre-include", "-pch", "--pch",
                              "-use-pch", "--use-pch", "-isystem", "--system-include", "-optf",
                              "--options-file", "-Xcompiler", "--compiler-options"});
    kit::require_whole_options(request.raw_options);
    std::vector<std::string> options;
    if (request.fast_math) {
        options.emplace_back("--use_fast_math");
    }
    if (request.flush_denormals && !request.fast_math) {
        options.emplace_back("--ftz=true");
    }
    if (request.debug || request.line_info) {
        options.emplace_back(request.debug ? "--device-debug" : "--generate-line-info");
    }
    const auto limits_registers = [](const std::string& option) {
        return option.find("maxrregcount") != std::string::npos;
    };
    if (request.checks.any() && std::ranges::none_of(request.raw_options, limits_registers)) {
        // With more, the checks would lower the size of the largest group.
        options.emplace_back("--maxrregcount=64");
    }
    options.insert(options.end(), request.raw_options.begin(), request.raw_options.end());
    return options;
}

void report_module(const Module& module, std::string_view listing, plugin::CompileOutput& output) {
    const ToolchainOutput& made = module.output;
    kit::report_log(output, made.log, module.diagnostics);
    if (!made.ok()) {
        plugin::fail(ErrorCode::compile_failed, "the compiler rejected the program", made.result);
    }
    for (const Module::Kernel& kernel : module.kernels) {
        kit::report_kernel(output, kernel.signature, kernel.entry.encode());
    }
    for (const auto& [variable, symbol] : module.variables) {
        kit::report_variable(output, variable, symbol);
    }
    kit::report_checks(output, module.check_table);
    output.set_binary(made.cubin.empty() ? made.ptx : made.cubin);
    if (listing == "ptx") {
        output.set_listing(made.ptx);
    } else if (listing == "source" && !module.translation.empty()) {
        output.set_listing(module.translation);
    }
}

class Compiler final : public plugin::Compiler {
public:
    Compiler(const plugin::Host& host, Architecture architecture, const ToolkitNeeds& needs)
        : host_(host), architecture_(std::move(architecture)),
          driver_version_(needs.driver_version), toolkit_(require_toolkit(host, needs)),
          uses_nvcc_(needs.uses_nvcc(toolkit_)) {}

    void describe(plugin::CompilerInfo& info) const noexcept override {
        info.target = architecture_.name();
        info.identity =
            fmt::format("{}\n{}\n{}", host_.file_stamp(uses_nvcc_ ? toolkit_.nvcc : toolkit_.nvrtc),
                        host_.file_stamp(toolkit_.builtins), driver_version_.value_or(0));
        for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"}) {
            info.identity += uses_nvcc_ ? '\n' + this_machine().variable(variable) : "";
        }
        // The stand-ins for the standard headers include headers from these folders.
        for (const std::string& folder : toolkit_.include_folders) {
            info.identity += '\n' + host_.file_stamp(folder);
        }
        info.native_language = Language::cuda_cpp;
        info.takes_language_options = true;
        // NVRTC may compile in a worker process. nvcc is a process of its own already.
        if (!uses_nvcc_) {
            info.worker_target =
                driver_version_ ? fmt::format("{}@{}", info.target, *driver_version_) : info.target;
        }
    }

    std::string find_header(Language language, std::string_view name) noexcept override {
        if (language != Language::cuda_cpp) {
            return {};
        }
        if (standard_headers().contains(name)) {
            return "standard";
        }
        for (const std::string& folder : toolkit_.include_folders) {
            if (std::string stamp = host_.file_stamp(folder + '/' + std::string(name));
                !stamp.empty()) {
                return stamp;
            }
        }
        return {};
    }

    plugin::Status compile(const plugin::CompileRequest& given,
                           plugin::CompileOutput& output) noexcept override {
        return plugin::guard([&] {
            std::vector<std::string> raw_options;
            const plugin::CompileRequest request = kit::with_opencl_options(given, raw_options);
            const Toolchain& tools = toolchain();
            ToolchainInput input{.files = *request.sources,
                                 .source = {},
                                 .architecture =
                                     choose_architecture(architecture_, tools.architectures(),
                                                         toolkit_.version, driver_version_),
                                 .options = options_for(request)};
            Module module = request.language == Language::cuda_cpp
                                ? compile_cuda_cpp(tools, std::move(input), request.instances)
                                : compile_opencl_c(tools, std::move(input), request);
            std::erase_if(module.diagnostics,
                          [&](const Diagnostic& one) { return is_about_toolkit(one); });
            report_module(module, request.listing, output);
        });
    }

private:
    /// Whether it is a warning or a note in one of the toolkit's headers. As with a C compiler's
    /// system headers, those are not shown.
    bool is_about_toolkit(const Diagnostic& diagnostic) const {
        const auto holds_file = [&](const std::string& folder) {
            return diagnostic.file.starts_with(folder + '/');
        };
        return diagnostic.severity != Severity::error &&
               (standard_headers().contains(diagnostic.file) ||
                std::ranges::any_of(toolkit_.include_folders, holds_file));
    }

    /// Loaded at the first compile, so that a run from the cache never pays for it.
    const Toolchain& toolchain() {
        const std::lock_guard lock(mutex_);
        if (!toolchain_) {
            host_.log(LogLevel::debug,
                      uses_nvcc_ ? "using " + toolkit_.nvcc : "loading " + toolkit_.nvrtc);
            toolchain_ =
                uses_nvcc_ ? make_nvcc(toolkit_, nvcc_time_limit(host_)) : make_nvrtc(toolkit_);
        }
        return *toolchain_;
    }

    const plugin::Host& host_;
    Architecture architecture_;
    std::optional<int> driver_version_;
    Toolkit toolkit_;
    bool uses_nvcc_;
    std::mutex mutex_;
    std::unique_ptr<Toolchain> toolchain_;
};

} // namespace

ToolkitNeeds toolkit_needs(const plugin::Host& host, std::optional<int> architecture,
                           std::optional<int> driver_version) {
    ToolkitNeeds needs{.configured = host.option("toolkit"),
                       .driver_version = driver_version,
                       .architecture = architecture};
    if (const std::optional<std::string> compiler = host.option("compiler")) {
        needs.compiler = *compiler == "nvcc" ? CompilerChoice::nvcc : CompilerChoice::nvrtc;
    }
    return needs;
}

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host,
                                                const Architecture& architecture,
                                                std::optional<int> driver_version) {
    return std::make_unique<Compiler>(host, architecture,
                                      toolkit_needs(host, architecture.number, driver_version));
}

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, std::string_view target) {
    const std::size_t mark = std::min(target.find('@'), target.size());
    std::string_view rest = target.substr(mark);
    const auto version = base::take_prefix(rest, "@") ? base::take_number(rest) : std::nullopt;
    if (!version || !rest.empty()) {
        return make_compiler(host, Architecture::parse(target), std::nullopt);
    }
    return make_compiler(host, Architecture::parse(target.substr(0, mark)),
                         static_cast<int>(*version));
}

} // namespace kiln::cuda
