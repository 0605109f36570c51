#pragma once

#include <kiln/check.hpp>
#include <kiln/diagnostic.hpp>
#include <kiln/language.hpp>
#include <kiln/plugin/program.hpp>
#include <kiln/signature.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace kiln::plugin {

/// A program's complete text. Defines are part of it, every `#include` names one of these files or
/// a header that the compiler provides, and `#line` marks give the user's names and lines.
class Sources : public Interface {
public:
    /// The number of files. File 0 is the one to compile, and the rest are its headers.
    virtual std::size_t count() const noexcept = 0;
    /// A plain file name, with no folder.
    virtual const std::string& name(std::size_t file) const noexcept = 0;
    /// A file's contents.
    virtual const std::string& text(std::size_t file) const noexcept = 0;
    /// Writes the files to a private folder, which the core removes when the compile returns.
    virtual Status write_folder(std::string& folder) noexcept = 0;
};

/// One compile. See kiln::BuildOptions.
struct CompileRequest {
    std::size_t struct_size = sizeof(CompileRequest);
    Language language = Language::opencl_c;
    Sources* sources = nullptr;
    bool fast_math = false;
    bool debug = false;
    bool line_info = false;
    /// Arguments for the vendor's compiler. A Compiler must refuse those that would make it read
    /// other files.
    std::span<const std::string> raw_options{};
    /// If not empty, the name of a stage, such as "ptx", whose text to pass to `set_listing`.
    std::string_view listing{};
    /// Instances of kernel templates. Each becomes a kernel of that very name.
    std::span<const std::string> instances{};
    /// The members from here on are since 1.1; see CompilerInfo::takes_language_options.
    /// The version of OpenCL C, as `__OPENCL_C_VERSION__` gives it.
    unsigned standard = 120;
    bool single_precision_constants = false;
    bool uniform_groups = false;
    bool flush_denormals = false;
    /// The text is that of several files, with a line `#pragma kiln link` between them. Each has
    /// macros, types and `static` names of its own.
    bool is_linked = false;
    /// Since 1.2. A compiler may ignore it; see CheckOutput.
    Checks checks{};
};

/// See kiln::Signature.
struct KernelRecord {
    std::size_t struct_size = sizeof(KernelRecord);
    std::string_view name{};
    /// Whatever `Program::create_kernel` needs to find and call the kernel; opaque to the core.
    std::string_view entry{};
    std::string_view file{};
    std::size_t line = 0;
};

/// See kiln::Parameter.
struct ParameterRecord {
    std::size_t struct_size = sizeof(ParameterRecord);
    std::string_view name{};
    std::string_view type{};
    ParameterKind kind = ParameterKind::unknown;
    Type element{};
    std::uint32_t alignment = 1;
    bool read_only = false;
};

/// See kiln::Variable.
struct VariableRecord {
    std::size_t struct_size = sizeof(VariableRecord);
    std::string_view name{};
    /// Whatever `Program::find_variable` needs. Empty for one that only kernels can reach; the core
    /// then loads the program anew for each build, so that each has its own.
    std::string_view entry{};
    Type element{};
    bool read_only = false;
};

/// See kiln::Diagnostic. The core adds the include chain and the source line.
struct DiagnosticRecord {
    std::size_t struct_size = sizeof(DiagnosticRecord);
    Severity severity = Severity::error;
    std::string_view file{};
    std::size_t line = 0;
    std::size_t column = 0;
    std::string_view message{};
    /// Since 1.1: the feature whose lack this error is about. The core adds which devices have it.
    std::string_view missing_feature{};
};

/// Takes a compiler's results, and copies them.
class CompileOutput : public Interface {
public:
    /// The bytes that `Device::load` will be given, perhaps in a later process.
    virtual void set_binary(std::string_view binary) noexcept = 0;
    /// Hands over the loaded program, if compiling for a device produced one. The compiler may then
    /// skip `set_binary`: the core calls `Program::save` instead, without making the application
    /// wait.
    virtual void set_program(std::unique_ptr<Program> program) noexcept = 0;
    /// The text of the stage that `CompileRequest::listing` names.
    virtual void set_listing(std::string_view text) noexcept = 0;
    /// The whole log, also of a failed compile.
    virtual void set_log(std::string_view log) noexcept = 0;
    /// One message of the log, as data.
    virtual void add_diagnostic(const DiagnosticRecord& diagnostic) noexcept = 0;
    /// Reports a kernel. Its parameters follow, in order.
    virtual void add_kernel(const KernelRecord& kernel) noexcept = 0;
    /// Adds a parameter to the kernel that was added last.
    virtual void add_parameter(const ParameterRecord& parameter) noexcept = 0;
    /// Reports a device variable that the host may access.
    virtual void add_variable(const VariableRecord& variable) noexcept = 0;
};

/// An extension of CompileOutput, for a compiler that has built the request's `checks` into the
/// program. That takes Kiln's own front end. The kernels of other compilers run unchecked.
class CheckOutput : public Interface {
public:
    static constexpr std::string_view name = "check_output";

    /// What the front end says of the checks. Each launch then has more arguments than its kernel
    /// has reported parameters.
    virtual void set_table(std::string_view table) noexcept = 0;
};

/// Since 1.3: an extension of CompileOutput, for what a compile used besides its request.
class ToolOutput : public Interface {
public:
    static constexpr std::string_view name = "tool_output";

    /// See kiln::BuildReport::compiler.
    virtual void set_compiler(std::string_view compiler) noexcept = 0;
    /// Reports an *input*: something that shaped this binary, and that neither the request nor
    /// `CompilerInfo::identity` covers, such as a system header that the compiler read by itself.
    /// Its name is opaque to the core, which takes the binary from the cache only while
    /// `InputStamps::stamp_of(input)` gives this `stamp`.
    virtual void add_input(std::string_view input, std::string_view stamp) noexcept = 0;
};

/// Since 1.3: an extension of Compiler, which one that calls `ToolOutput::add_input` must have.
class InputStamps : public Interface {
public:
    static constexpr std::string_view name = "input_stamps";

    /// Text that changes when the input does. It may have been reported by another process.
    virtual std::string stamp_of(std::string_view input) noexcept = 0;
};

/// Since 1.3: an extension of Compiler, for a better error about a header that nobody has.
class HeaderAdvice : public Interface {
public:
    static constexpr std::string_view name = "header_advice";

    /// The whole error for a program that includes `header`, if another include root is not the
    /// cure; else an empty string.
    virtual std::string advice_on(Language language, std::string_view header) noexcept = 0;
};

/// What a compiler says about itself.
struct CompilerInfo {
    std::size_t struct_size = sizeof(CompilerInfo);
    /// What it compiles for, such as "sm_90".
    std::string target{};
    /// Part of the cache key. It must change with anything but the request that could change a
    /// binary: the compiler, the driver or the target.
    std::string identity{};
    /// The language that a name with no extension tries first.
    Language native_language = Language::opencl_c;
    /// If not empty, a name for which `Backend::create_compiler` gives this same compiler in a
    /// worker process. Such a compiler must always call `set_binary`.
    std::string worker_target{};
    /// Since 1.1: whether it obeys a request's `standard`, `single_precision_constants` and
    /// `is_linked`. If not, the core refuses a build that needs one of them.
    bool takes_language_options = false;
};

/// Turns sources into a binary for one target. Only `compile` may load the vendor's compiler.
class Compiler : public Interface {
public:
    /// Fills in `info`.
    virtual void describe(CompilerInfo& info) const noexcept = 0;

    /// Asks whether the compiler provides a header of this name itself. If so, returns text for the
    /// cache key that changes when the header does; else an empty string.
    virtual std::string find_header(Language /*language*/, std::string_view /*name*/) noexcept {
        return {};
    }

    /// Compiles, and reports the results to `output`. Fails with `compile_failed` if the program is
    /// at fault.
    virtual Status compile(const CompileRequest& request, CompileOutput& output) noexcept = 0;
};

} // namespace kiln::plugin
