#include "cuda/compiler.hpp"

#include "cuda/cuda_cpp.hpp"
#include "cuda/driver.hpp"
#include "cuda/opencl_c.hpp"
#include "shared/compile_output.hpp"
#include "shared/text.hpp"

#include <fmt/format.h>

#include <mutex>

namespace kiln::cuda {
namespace {

class Compiler final : public plugin::Compiler {
public:
    Compiler(const plugin::Host& host, Architecture architecture, std::optional<int> driver_version)
        : host_(host), architecture_(std::move(architecture)), driver_version_(driver_version),
          toolkit_(find_toolkit(host.option("toolkit"), driver_version)),
          identity_(fmt::format("{}\n{}\n{}", host.file_stamp(toolkit_.nvrtc.native()),
                                host.file_stamp(toolkit_.builtins.native()),
                                driver_version.value_or(0))) {}

    void describe(plugin::CompilerInfo& info) const noexcept override {
        info.target = architecture_.name();
        info.identity = identity_;
        info.native_language = Language::cuda_cpp;
    }

    std::string find_header(Language language, std::string_view name) noexcept override {
        for (const std::filesystem::path& folder : toolkit_.include_folders) {
            std::string stamp =
                language == Language::cuda_cpp ? host_.file_stamp((folder / name).native()) : "";
            if (!stamp.empty()) {
                return stamp;
            }
        }
        return {};
    }

    plugin::Status compile(const plugin::CompileRequest& request,
                           plugin::CompileOutput& output) noexcept override {
        return plugin::guard([&] { run(request, output); });
    }

private:
    void run(const plugin::CompileRequest& request, plugin::CompileOutput& output) {
        const Module module =
            request.language == Language::cuda_cpp
                ? compile_cuda_cpp(nvrtc(), *request.sources, options_for(request))
                : compile_opencl_c(nvrtc(), request, architecture_to_use().number,
                                   options_for(request));
        const NvrtcOutput& made = module.output;
        shared::report_log(output, made.log, module.diagnostics);
        if (!made.ok()) {
            plugin::fail(ErrorCode::compile_failed, "NVRTC rejected the program", made.result);
        }
        for (const Module::Kernel& kernel : module.kernels) {
            shared::report_kernel(output, kernel.signature, kernel.entry.encode());
        }
        output.set_binary(made.cubin.empty() ? made.ptx : made.cubin);
        if (request.listing == "ptx") {
            output.set_listing(made.ptx);
        } else if (request.listing == "source" && !module.translation.empty()) {
            output.set_listing(module.translation);
        }
    }

    const Nvrtc& nvrtc() {
        const std::lock_guard lock(mutex_);
        if (!nvrtc_) {
            host_.log(LogLevel::debug, "loading " + toolkit_.nvrtc.string());
            nvrtc_.emplace(toolkit_);
        }
        return *nvrtc_;
    }

    /// A GPU that is newer than the toolkit gets PTX for the newest architecture that it knows.
    Architecture architecture_to_use() {
        const std::vector<int>& known = nvrtc().architectures();
        const auto above = std::ranges::upper_bound(known, architecture_.number);
        if (above != known.begin() && *(above - 1) == architecture_.number) {
            return architecture_;
        }
        if (driver_version_ && above != known.begin()) {
            return {.number = *(above - 1), .is_virtual = true};
        }
        plugin::fail(driver_version_ ? ErrorCode::unavailable : ErrorCode::invalid_config,
                     fmt::format("NVRTC {} can't compile for {}; it knows sm_{}",
                                 version_text(nvrtc().version()), architecture_.name(),
                                 fmt::join(known, ", sm_")));
    }

    std::vector<std::string> options_for(const plugin::CompileRequest& request) {
        shared::refuse_file_options(request.raw_options,
                                    {"-I", "-include", "--include-path", "--pre-include", "-pch",
                                     "--pch", "-use-pch", "--use-pch"});
        std::vector<std::string> options{"--gpu-architecture=" + architecture_to_use().name()};
        for (const std::filesystem::path& folder : toolkit_.include_folders) {
            options.push_back("--include-path=" + folder.string());
        }
        if (request.fast_math) {
            options.emplace_back("--use_fast_math");
        }
        if (request.debug || request.line_info) {
            options.emplace_back(request.debug ? "--device-debug" : "--generate-line-info");
        }
        options.insert(options.end(), request.raw_options.begin(), request.raw_options.end());
        return options;
    }

    const plugin::Host& host_;
    Architecture architecture_;
    std::optional<int> driver_version_;
    Toolkit toolkit_;
    std::string identity_;
    std::mutex mutex_;
    std::optional<Nvrtc> nvrtc_;
};

} // namespace

Architecture Architecture::parse(std::string_view name) {
    std::string_view rest = name;
    const bool is_virtual = shared::take_prefix(rest, "compute_");
    const auto number =
        is_virtual || shared::take_prefix(rest, "sm_") ? shared::take_number(rest) : std::nullopt;
    if (!number || *number > 9999 || !(rest.empty() || rest == "a" || rest == "f")) {
        plugin::fail(
            ErrorCode::invalid_config,
            fmt::format("'{}' is not an architecture; write one such as sm_90 or compute_80",
                        name));
    }
    return {
        .number = static_cast<int>(*number), .suffix = std::string(rest), .is_virtual = is_virtual};
}

std::string Architecture::name() const {
    return fmt::format("{}_{}{}", is_virtual ? "compute" : "sm", number, suffix);
}

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host,
                                                const Architecture& architecture,
                                                std::optional<int> driver_version) {
    return std::make_unique<Compiler>(host, architecture, driver_version);
}

} // namespace kiln::cuda
