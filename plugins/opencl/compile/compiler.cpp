#include "opencl/compile/compiler.hpp"

#include "backend_kit/compile_output.hpp"
#include "backend_kit/front_end_log.hpp"
#include "backend_kit/raw_options.hpp"
#include "backend_kit/signatures.hpp"
#include "base/libraries/library.hpp"
#include "base/processes/environment.hpp"
#include "compiler/analysis/call_graph.hpp"
#include "compiler/analysis/long_long.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "opencl/compile/build_log.hpp"
#include "opencl/compile/driver_macros.hpp"
#include "opencl/compile/driver_signatures.hpp"
#include "opencl/run/kernel.hpp"
#include "opencl/run/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace kiln::opencl {
namespace {

/// The file of the platform's driver, found through the one function that cl_khr_icd makes every
/// driver hand out.
std::string driver_library(cl_platform_id platform) {
    return base::library_at(
        clGetExtensionFunctionAddressForPlatform(platform, "clIcdGetPlatformIDsKHR"));
}

std::string identity_of(const plugin::Host& host, cl_device_id device) {
    auto* const platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
    std::string identity =
        query<std::string>(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_VERSION});
    for (const cl_device_info name : std::initializer_list<cl_device_info>{
             CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION}) {
        identity += '\n' + device_info<std::string>(device, name);
    }
    identity += '\n' + host.file_stamp(driver_library(platform));
    // These add to a driver's options, or change its code, behind the application's back.
    for (const char* variable :
         {"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD", "POCL_KERNELLIB_NAME",
          "POCL_LLVM_CPU_NAME", "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
          "OCLGRIND_BUILD_OPTIONS"}) {
        if (const std::optional<std::string> value = base::environment(variable)) {
            identity += fmt::format("\n{}={}", variable, *value);
        }
    }
    return identity;
}

std::string options_for(const plugin::CompileRequest& request, const Quirks& quirks) {
    kit::refuse_file_options(request.raw_options, {"-I", "-i", "--include", "--imacros", "@"});
    std::string options;
    if (request.fast_math) {
        options += " -cl-fast-relaxed-math";
    }
    if (request.debug || request.line_info) {
        options += ' ';
        options += request.debug ? quirks.debug_options() : quirks.line_info_options();
    }
    for (const std::string& option : request.raw_options) {
        options += ' ' + option;
    }
    return options;
}

/// An option that differs whenever the text of a source does.
std::string fingerprint_option(plugin::Sources& sources) {
    std::size_t hash = 0;
    for (std::size_t file = 0; file < sources.count(); ++file) {
        hash = (hash * 31) + std::hash<std::string_view>{}(sources.text(file));
    }
    return fmt::format(" -D__KILN_SOURCES={}", hash);
}

/// What the front end can tell of the kernels.
struct Parsed {
    std::vector<Signature> signatures{};
    std::set<std::string> splittable{};
    bool may_require_groups = true;
    kit::FrontEndLog log{};
};

std::set<std::string> splittable_kernels(const clc::Unit& unit) try {
    std::set<std::string> names;
    const clc::CallGraph graph(unit);
    for (const clc::Function* const kernel : unit.kernels) {
        if (const clc::Usage& usage = graph.usage(*kernel); !usage.group && !usage.whole_range) {
            names.insert(kernel->name);
        }
    }
    return names;
} catch (const clc::Error&) {
    return {};
}

/// The front end lays `long long` out as on CUDA, which says nothing of this driver.
Signature signature_on_driver(const clc::Function& kernel, const clc::Tokens& tokens) {
    Signature signature = kit::signature_of(kernel, tokens);
    for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
        if (depends_on_long_long(kernel.type->parameters[index].type)) {
            signature.parameters[index].element = {};
        }
    }
    return signature;
}

Parsed parse_kernels(clc::Tokens tokens) {
    clc::expand_predefined_constants(tokens);
    const std::unique_ptr<clc::Unit> unit = clc::parse(tokens);
    Parsed parsed;
    for (const clc::Function* const kernel : unit->kernels) {
        parsed.signatures.push_back(signature_on_driver(*kernel, tokens));
    }
    parsed.log.add(Severity::warning, clc::long_long_warnings(tokens), tokens);
    parsed.may_require_groups = std::ranges::any_of(tokens.list, [](const clc::Token& token) {
        return token.text.find("reqd_work_group_size") != std::string::npos;
    });
    // What wasn't understood may do anything.
    if (unit->errors.empty()) {
        parsed.splittable = splittable_kernels(*unit);
    }
    return parsed;
}

/// The core finds a header that a macro names by having the compile stop there, at an `#include`
/// of its own making.
bool may_stop_on_purpose(const plugin::Sources& sources) {
    for (std::size_t file = 1; file < sources.count(); ++file) {
        if (sources.text(file).find("#include KILN_") != std::string::npos) {
            return true;
        }
    }
    return false;
}

/// Fails as the driver would, without the "1 error generated." that it prints on stderr.
[[noreturn]] void fail_for_missing_header(const clc::Preprocessed& source,
                                          plugin::CompileOutput& output) {
    kit::FrontEndLog log;
    // The last warning has the name that a macro gave the header.
    log.add(Severity::warning, std::span(source.warnings).last(source.warnings.empty() ? 0 : 1),
            source.tokens);
    log.add(Severity::error, std::array{*source.error}, source.tokens);
    kit::report_log(output, log.text, log.diagnostics);
    plugin::fail(ErrorCode::compile_failed, "a header is missing", CL_BUILD_PROGRAM_FAILURE);
}

struct Attempt {
    OwnedProgram program;
    cl_int result = CL_SUCCESS;
    std::string log;
    std::string options;
};

class Compiler final : public plugin::Compiler {
public:
    Compiler(const plugin::Host& host, const Context& context)
        : host_(host), context_(context),
          name_(device_info<std::string>(context.device, CL_DEVICE_NAME)),
          identity_(identity_of(host, context.device)) {}

    void describe(plugin::CompilerInfo& info) const noexcept override {
        info.target = name_;
        info.identity = identity_;
        info.native_language = Language::opencl_c;
    }

    plugin::Status compile(const plugin::CompileRequest& request,
                           plugin::CompileOutput& output) noexcept override {
        return plugin::guard([&] { run(request, output); });
    }

private:
    void run(const plugin::CompileRequest& request, plugin::CompileOutput& output) const {
        if (request.language != Language::opencl_c) {
            plugin::fail(ErrorCode::compile_failed,
                         "OpenCL can't compile CUDA C++; use a CUDA device, or an OpenCL C source");
        }
        const std::string options = options_for(request, context_.quirks);
        plugin::Sources& sources = *request.sources;
        DriverMacros macros(host_, context_, identity_, options);
        // It is absent if the driver won't tell its macros: then only its own word counts.
        std::optional<clc::Preprocessed> source = macros.preprocess(sources);
        if (source->lacks_header || may_stop_on_purpose(sources)) {
            source = macros.preprocess_exactly(sources);
        }
        if (source && source->lacks_header) {
            fail_for_missing_header(*source, output);
        }
        Attempt attempt = build(
            sources, source ? DriverMacros::check_for(source->assumed_undefined) : "", options);
        if (attempt.result != CL_SUCCESS) {
            fail_for_driver(attempt, output);
        }
        std::vector<std::string> names = kernel_names(attempt.program.get());
        if (std::erase(names, DriverMacros::check_kernel) != 0) {
            source = macros.preprocess_exactly(sources);
        }
        Parsed parsed;
        if (source && source->error) {
            host_.log(LogLevel::info,
                      fmt::format("can't read the signatures: {}", source->error->what()));
        } else if (source) {
            parsed = parse_kernels(std::move(source->tokens));
        }
        finish(std::move(attempt), names, std::move(parsed), output);
    }

    [[noreturn]] static void fail_for_driver(const Attempt& attempt,
                                             plugin::CompileOutput& output) {
        kit::report_log(output, attempt.log, parse_log(attempt.log));
        plugin::Failure failure = failure_of(attempt.result, "clBuildProgram");
        if (attempt.result == CL_BUILD_PROGRAM_FAILURE || attempt.result == CL_INVALID_BINARY ||
            attempt.result == CL_INVALID_BUILD_OPTIONS) {
            failure.code = ErrorCode::compile_failed;
        }
        throw failure; // NOLINT(misc-throw-by-value-catch-by-reference)
    }

    void finish(Attempt attempt, std::span<const std::string> names, Parsed parsed,
                plugin::CompileOutput& output) const {
        std::ranges::move(parse_log(attempt.log), std::back_inserter(parsed.log.diagnostics));
        kit::report_log(output, parsed.log.text + attempt.log, parsed.log.diagnostics);
        for (const Signature& signature :
             confirm_signatures(attempt.program.get(), names, std::move(parsed.signatures))) {
            const bool is_splittable = parsed.splittable.contains(signature.name);
            kit::report_kernel(output, signature,
                               signature.name + std::string(is_splittable ? splittable_mark : ""));
        }
        auto program = std::make_unique<Program>(context_, std::move(attempt.program),
                                                 std::move(attempt.options));
        const Quirks& quirks = context_.quirks;
        if (!quirks.slow_to_give_binaries() ||
            (parsed.may_require_groups && quirks.aborts_on_binary_of_running_kernel())) {
            output.set_binary(program->binary());
        }
        output.set_program(std::move(program));
    }

    Attempt build(plugin::Sources& sources, const std::string& prefix,
                  const std::string& options) const {
        Attempt attempt = build_once(sources, prefix, "-cl-kernel-arg-info" + options);
        if (attempt.result != CL_SUCCESS && context_.quirks.failed_for_argument_info(attempt.log)) {
            attempt = build_once(sources, prefix, options);
        }
        return attempt;
    }

    Attempt build_once(plugin::Sources& sources, const std::string& prefix,
                       std::string options) const {
        // No -I is used: PoCL can't take one with a space. An absolute #include always works.
        std::string folder;
        if (sources.count() > 1) {
            if (const plugin::Status status = sources.write_folder(folder); !status.ok()) {
                throw plugin::Failure(status.failure());
            }
            folder += '/';
        }
        std::string text = prefix;
        text += folder.empty() ? sources.text(0)
                               : fmt::format("#include \"{}{}\"\n", folder, sources.name(0));
        if (context_.quirks.cache_drops_the_log()) {
            std::random_device random;
            text += fmt::format("// {} {}\n", random(), random());
        }
        Attempt attempt;
        attempt.options = options;
        if (context_.quirks.cache_confuses_logs()) {
            options += fingerprint_option(sources);
        }

        const char* start = text.c_str();
        attempt.program =
            create<OwnedProgram>(clCreateProgramWithSource, "clCreateProgramWithSource",
                                 context_.handle.get(), 1U, &start, nullptr);
        attempt.result = clBuildProgram(attempt.program.get(), 1, &context_.device, options.c_str(),
                                        nullptr, nullptr);
        attempt.log =
            query<std::string>(clGetProgramBuildInfo, attempt.program.get(), context_.device,
                               cl_program_build_info{CL_PROGRAM_BUILD_LOG});
        if (context_.quirks.ignores_line_marks()) {
            std::map<std::string, std::string_view> texts{{"<kernel>", text}, {"input.cl", text}};
            for (std::size_t file = 0; file < sources.count(); ++file) {
                texts[folder + sources.name(file)] = sources.text(file);
            }
            attempt.log = apply_line_marks(attempt.log, texts);
        }
        for (auto at = attempt.log.find(folder); !folder.empty() && at != std::string::npos;
             at = attempt.log.find(folder, at)) {
            attempt.log.erase(at, folder.size());
        }
        return attempt;
    }

    const plugin::Host& host_;
    const Context& context_;
    std::string name_;
    std::string identity_;
};

} // namespace

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, const Context& context) {
    if (device_info<cl_bool>(context.device, CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE) {
        plugin::fail(ErrorCode::unavailable, "its driver has no compiler");
    }
    return std::make_unique<Compiler>(host, context);
}

} // namespace kiln::opencl
