#include "host/compile/compiler.hpp"

#include "backend_kit/checks.hpp"
#include "backend_kit/compile_output.hpp"
#include "backend_kit/cuda_cpp/system_header_names.hpp"
#include "backend_kit/opencl_options.hpp"
#include "backend_kit/raw_options.hpp"
#include "host/compile/cuda_cpp/cuda_cpp.hpp"
#include "host/compile/headers.hpp"
#include "host/compile/opencl_c.hpp"

namespace kiln::host {
namespace {

std::vector<Instructions> instructions_for(std::string_view target) {
    if (target == any_processor || target == any_on_windows) {
        return {Instructions::baseline, Instructions::avx2};
    }
    if (const std::optional<Instructions> named = instructions_named(target)) {
        return {*named};
    }
    plugin::fail(
        ErrorCode::invalid_config,
        "'" + std::string(target) +
            "' is no target; write host, host:x86-64 or host:avx2, or host:windows for Windows");
}

void check_raw_options(std::span<const std::string> options) {
    kit::refuse_file_options(options,
                             {"-I", "-i", "--include", "--imacros", "--sysroot", "-B", "-L",
                              "-specs", "--specs", "--config", "-fplugin", "-Wp,", "@"});
    kit::require_whole_options(options);
    for (const std::string& option : options) {
        if (option.starts_with("-m") && option.ends_with("=native")) {
            plugin::fail(
                ErrorCode::invalid_argument,
                "the raw option '" + option +
                    "' would put code for this CPU where another may find it; name the CPU");
        }
    }
}

class Compiler final : public plugin::Compiler, public plugin::HeaderAdvice {
public:
    Compiler(const plugin::Host& core, std::string_view target)
        : target_(target), instructions_(instructions_for(target)),
          system_(core, target == any_on_windows ? base::System::windows : base::this_system),
          stamp_(core.file_stamp(system_.path())) {}

    void* extension(std::string_view asked) noexcept override {
        return asked == HeaderAdvice::name ? static_cast<HeaderAdvice*>(this) : nullptr;
    }

    void describe(plugin::CompilerInfo& info) const noexcept override {
        info.target = target_;
        info.identity = system_.path() + '\n' + stamp_;
        info.takes_language_options = true;
    }

    std::string find_header(Language language, std::string_view header) noexcept override {
        return language == Language::cuda_cpp && has_header(header) ? "standard" : "";
    }

    std::string advice_on(Language language, std::string_view header) noexcept override {
        if (language != Language::cuda_cpp || !kit::is_platform_header_name(header)) {
            return {};
        }
        return "header '" + std::string(header) +
               "' was not found: of the system's headers, the host backend has only the standard "
               "library's. Put it under '#ifndef KILN_HOST'";
    }

    plugin::Status compile(const plugin::CompileRequest& given,
                           plugin::CompileOutput& output) noexcept override {
        return plugin::guard([&] {
            Words raw_options;
            const plugin::CompileRequest request = kit::with_opencl_options(given, raw_options);
            check_raw_options(raw_options);
            Job job{request, system_, raw_options, instructions_};
            // It is spelled as for CUDA, and is a mode of the thread that runs the kernel.
            const bool flushes_denormals =
                std::erase(job.raw_options, "--ftz=true") != 0 || request.flush_denormals;
            Module module = request.language == Language::cuda_cpp ? compile_cuda_cpp(job)
                                                                   : compile_opencl_c(job);
            kit::report_compiler(output, std::filesystem::path(system_.path()).filename().string());
            kit::report_log(output, module.log, module.diagnostics);
            if (module.libraries.empty()) {
                plugin::fail(ErrorCode::compile_failed, "the compiler rejected the program", 1);
            }
            for (auto& [signature, entry] : module.kernels) {
                entry.flushes_denormals = flushes_denormals;
                kit::report_kernel(output, signature, entry.encode());
            }
            for (const auto& [variable, symbol] : module.variables) {
                kit::report_variable(output, variable, symbol);
            }
            kit::report_checks(output, module.check_table);
            output.set_binary(encode_binary(module.libraries));
            if (module.listing) {
                output.set_listing(*module.listing);
            }
        });
    }

private:
    std::string target_;
    std::vector<Instructions> instructions_;
    SystemCompiler system_;
    std::string stamp_;
};

} // namespace

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& core, std::string_view target) {
    return std::make_unique<Compiler>(core, target.empty() ? any_processor : target);
}

} // namespace kiln::host
