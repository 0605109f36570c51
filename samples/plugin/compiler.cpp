// Compiles a kernel as plain C into a shared library. The C preprocessor runs first. A regular
// expression then finds the kernels in its output, and each gets an entry function that unpacks an
// array of arguments. For `kernel void twice(global int* x)`, that is
//
//     void kiln_enter_twice(const size_t* id, const size_t* size, void** arguments) {
//         kiln_id = id; kiln_size = size; twice((int*)arguments[0]);
//     }
#include "compiler.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

namespace serial {
namespace {

namespace plugin = kiln::plugin;
using kiln::ErrorCode;

/// The little of OpenCL C that this backend adds to C.
constexpr std::string_view prelude = R"(
#define __kernel kernel
#define __global global
typedef unsigned uint;
typedef __SIZE_TYPE__ size_t;
static _Thread_local const size_t *kiln_id, *kiln_size;
static size_t get_global_id(uint axis) { return axis < 3 ? kiln_id[axis] : 0; }
static size_t get_global_size(uint axis) { return axis < 3 ? kiln_size[axis] : 1; }
)";

std::string read_file(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

/// Reports a kernel's parameter to the core, and returns the C that unpacks its argument.
std::string add_parameter(const std::string& declaration, std::size_t index,
                          plugin::CompileOutput& output) {
    static const std::map<std::string, kiln::Type> types{{"int", kiln::type_of<int>},
                                                         {"uint", kiln::type_of<unsigned>},
                                                         {"float", kiln::type_of<float>},
                                                         {"double", kiln::type_of<double>}};
    static const std::regex form(
        R"(\s*((?:global\s+)?(?:const\s+)?(int|uint|float|double)\s*(\*?))\s*(\w+)\s*)");
    std::smatch part;
    if (!std::regex_match(declaration, part, form)) {
        plugin::fail(ErrorCode::compile_failed,
                     "this backend has no parameter like '" + declaration + "'");
    }
    const bool is_pointer = part.length(3) != 0;
    const kiln::Type type = types.at(part[2]);
    output.add_parameter(
        {.name = part.str(4),
         .type = part.str(1),
         .kind = is_pointer ? kiln::ParameterKind::buffer : kiln::ParameterKind::value,
         .element = type,
         .alignment = type.size});
    return (is_pointer ? "(" : "*(") + part.str(2) + "*)arguments[" + std::to_string(index) + ']';
}

/// Reports the kernels in preprocessed text to the core, and returns their entry functions.
std::string add_kernels(const std::string& text, plugin::CompileOutput& output) {
    static const std::regex kernel(R"(\bkernel\s+void\s+(\w+)\s*\(\s*(?:void\s*)?([^)]*)\)\s*\{)");
    std::ostringstream entries;
    for (std::sregex_iterator found(text.begin(), text.end(), kernel);
         found != std::sregex_iterator(); ++found) {
        const std::string name = found->str(1);
        output.add_kernel({.name = name, .entry = "kiln_enter_" + name});
        entries << "void kiln_enter_" << name
                << "(const size_t* id, const size_t* size, void** arguments) { kiln_id = id; "
                   "kiln_size = size; "
                << name << '(';
        std::istringstream parameters(found->str(2));
        std::size_t index = 0;
        for (std::string declaration; std::getline(parameters, declaration, ','); ++index) {
            entries << (index == 0 ? "" : ", ") << add_parameter(declaration, index, output);
        }
        entries << "); }\n";
    }
    return entries.str();
}

class Compiler final : public plugin::Compiler {
public:
    Compiler(std::string program, std::string stamp)
        : program_(std::move(program)), stamp_(std::move(stamp)) {}

    /// The identity is part of the cache key, so a changed C compiler makes Kiln compile again.
    void describe(plugin::CompilerInfo& info) const noexcept override {
        info.target = "native";
        info.identity = stamp_;
    }

    plugin::Status compile(const plugin::CompileRequest& request,
                           plugin::CompileOutput& output) noexcept override {
        std::string folder;
        if (plugin::Status written = request.sources->write_folder(folder); !written.ok()) {
            return written;
        }
        return plugin::guard([&] {
            if (request.language != kiln::Language::opencl_c || !request.raw_options.empty()) {
                plugin::fail(ErrorCode::compile_failed,
                             "this backend takes OpenCL C, and no raw options");
            }
            const std::string stem = folder + "/program";
            std::ofstream(stem + ".c") << prelude << request.sources->text(0);
            run({"-E", "-nostdinc", stem + ".c", "-o", stem + ".e"}, stem + ".log", output);
            const std::string text = read_file(stem + ".e");
            std::ofstream(stem + ".c") << "#define kernel static\n#define global\n"
                                       << text << add_kernels(text, output);
            run({"-O2", "-shared", "-fPIC", "-Werror=implicit", stem + ".c", "-o", stem + ".so"},
                stem + ".log", output);
            output.set_binary(read_file(stem + ".so"));
        });
    }

private:
    /// Runs the C compiler, and passes on its log. The core reads a failed compile's log to learn
    /// of missing headers, and of those that a macro names.
    void run(std::vector<std::string> words, const std::string& log,
             plugin::CompileOutput& output) const {
        words.insert(words.begin(), program_);
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(),
                               [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(),
                                           O_WRONLY | O_CREAT | O_APPEND, 0600);
        pid_t child = 0;
        int status =
            ::posix_spawn(&child, program_.c_str(), &actions, nullptr, arguments.data(), environ);
        ::posix_spawn_file_actions_destroy(&actions);
        const bool succeeded = status == 0 && ::waitpid(child, &status, 0) == child && status == 0;
        output.set_log(read_file(log));
        if (!succeeded) {
            plugin::fail(ErrorCode::compile_failed, program_ + " failed", status);
        }
    }

    std::string program_;
    /// Changes when the C compiler's file does.
    std::string stamp_;
};

} // namespace

std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& core) {
    const std::string program = core.option("compiler").value_or("/usr/bin/cc");
    const std::string stamp = core.file_stamp(program);
    if (stamp.empty()) {
        plugin::fail(ErrorCode::unavailable, "there is no C compiler at " + program);
    }
    return std::make_unique<Compiler>(program, stamp);
}

} // namespace serial
