#include "cuda/compile/toolchain/nvcc.hpp"

#include "backend_kit/cuda_cpp/probed_compile.hpp"
#include "backend_kit/throw_if_failed.hpp"
#include "base/processes/run_tool.hpp"
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/ptx/variables.hpp"

#include <fmt/core.h>

#include <fstream>

namespace kiln::cuda {
namespace {

constexpr const char* input_name = "kiln_input";

/// nvcc has no name expressions. So each one initialises a variable, and `symbols_in` reads the
/// symbol from that variable's initialiser in the PTX.
std::string with_expressions(const ToolchainInput& input) {
    // NVRTC declares printf and assert by itself, so programs count on them.
    std::string text = "#include <cassert>\n#include <cstdio>\n" + input.source;
    text += fmt::format("\n#line 1 \"{}\"\n", kit::expressions_file);
    for (std::size_t index = 0; index < input.expressions.size(); ++index) {
        text += fmt::format(
            "__device__ const volatile void* kiln_expression_{} = (const volatile void*) {}\n;\n",
            index, input.expressions[index]);
    }
    return text;
}

std::vector<std::string> symbols_in(const std::string& ptx, std::size_t count) {
    std::vector<std::string> symbols(count);
    for (const PtxVariable& variable : read_variables(ptx)) {
        std::string_view name = variable.symbol;
        std::string_view value = variable.initializer;
        if (base::take_prefix(name, "kiln_expression_")) {
            base::take_prefix(value, "generic(");
            symbols.at(base::take_number(name).value_or(0)) = value.substr(0, value.find(')'));
        }
    }
    return symbols;
}

/// The files that preprocessed text was made of, from its lines such as `# 1 "/a/b.h" 1 3`, where
/// the second 1 is the start of a file. The program's own files have no folder.
std::set<std::string> headers_in(std::string_view preprocessed) {
    std::set<std::string> headers;
    for (std::string_view line : base::split(preprocessed, '\n')) {
        if (base::take_prefix(line, "# 1 ") && line.starts_with("\"/")) {
            const std::size_t end = line.rfind('"') + 1;
            if (line.substr(end).starts_with(" 1")) {
                headers.insert(base::unquote(line.substr(0, end)));
            }
        }
    }
    return headers;
}

bool has_shell_syntax(const std::string& option) {
    return option.find_first_of("$`;&|<>(){}*?'\"\\\n") != std::string::npos;
}

void refuse_shell_syntax(const std::vector<std::string>& options) {
    for (const std::string& option : options) {
        if (has_shell_syntax(option)) {
            plugin::fail(ErrorCode::invalid_argument,
                         "nvcc would pass the raw option '" + option +
                             "' to a shell; use the build option 'defines'");
        }
    }
}

class Nvcc final : public Toolchain {
public:
    Nvcc(const Toolkit& toolkit, std::chrono::milliseconds time_limit)
        : program_(toolkit.nvcc), time_limit_(time_limit) {
        const ToolchainOutput listing = run({program_, "--list-gpu-code"}, "/");
        for (std::string_view line : base::split(listing.log, '\n')) {
            if (base::take_prefix(line, "sm_")) {
                architectures_.push_back(static_cast<int>(base::take_number(line).value_or(0)));
            }
        }
        if (architectures_.empty()) {
            plugin::fail(ErrorCode::driver_failure,
                         program_ + " lists no architectures: " + listing.log);
        }
        std::ranges::sort(architectures_);
    }

    const std::vector<int>& architectures() const override { return architectures_; }
    bool uses_host_preprocessor() const override { return true; }

    ToolchainOutput compile(const ToolchainInput& input) const override {
        refuse_shell_syntax(input.options);
        std::string folder;
        kit::throw_if_failed(input.files.write_folder(folder));
        const std::string stem = folder + '/' + input_name;
        if (!(std::ofstream(stem + ".cu") << with_expressions(input) << std::flush)) {
            plugin::fail(ErrorCode::driver_failure, "can't write " + stem + ".cu");
        }
        // It runs in the folder, so no name that it is given needs quoting. With relaxed constexpr,
        // device code can use <limits> and its like.
        const bool is_virtual = input.architecture.is_virtual;
        std::vector<std::string> command{program_,
                                         is_virtual ? "--ptx" : "--cubin",
                                         "--keep",
                                         "--expt-relaxed-constexpr",
                                         "--extended-lambda",
                                         "--gpu-architecture=" + input.architecture.name()};
        command.insert(command.end(), input.options.begin(), input.options.end());
        command.push_back(std::string(input_name) + ".cu");
        const std::string product = stem + (is_virtual ? ".ptx" : ".cubin");
        static_cast<void>(std::remove(product.c_str()));

        ToolchainOutput output = run(std::move(command), folder);
        output.headers = headers_in(this_machine().read(stem + ".cpp1.ii", PTRDIFF_MAX));
        if (output.ok() && !this_machine().has(product)) {
            output.result = 1;
        }
        if (output.ok()) {
            output.ptx = this_machine().read(stem + ".ptx", PTRDIFF_MAX);
            output.cubin = is_virtual ? "" : this_machine().read(product, PTRDIFF_MAX);
            output.symbols = symbols_in(output.ptx, input.expressions.size());
        }
        return output;
    }

private:
    ToolchainOutput run(std::vector<std::string> command, const std::string& folder) const {
        std::optional<base::ToolResult> result;
        try {
            result = base::run_tool(std::move(command), folder, time_limit_);
        } catch (const std::system_error& error) {
            plugin::fail(ErrorCode::driver_failure,
                         "can't start " + program_ + ": " + error.code().message());
        }
        if (!result) {
            plugin::fail(ErrorCode::compile_failed,
                         fmt::format("nvcc was stopped at its time limit of {} ms; see "
                                     "'options.cuda.nvcc_timeout_ms'",
                                     time_limit_.count()));
        }
        return {.result = result->status, .log = std::move(result->output)};
    }

    std::string program_;
    std::chrono::milliseconds time_limit_;
    std::vector<int> architectures_;
};

} // namespace

std::unique_ptr<Toolchain> make_nvcc(const Toolkit& toolkit, std::chrono::milliseconds time_limit) {
    return std::make_unique<Nvcc>(toolkit, time_limit);
}

bool suits_nvcc(const std::vector<std::string>& options) {
    return std::ranges::none_of(options, has_shell_syntax);
}

} // namespace kiln::cuda
