#include "compiler/emit/cpp/translate.hpp"

#include "compiler/emit/cpp/records.hpp"
#include "compiler/emit/cpp/statements.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// An `#undef` for each of the program's names. The host's headers define macros such as `errno`,
/// `EOF` and `linux`, which a program may use as names.
std::string undefine_names(const Tokens& tokens) {
    std::set<std::string_view> names;
    std::string text;
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::identifier && CppNames::is_free(token.text) &&
            token.text != "defined" && names.insert(token.text).second) {
            text += "#undef " + token.text + '\n';
        }
    }
    return text;
}

class Translator {
public:
    Translator(const Tokens& tokens, const Unit& unit, Target target)
        : unit_(unit), graph_(unit), device_code_(target), names_(tokens, unit, device_code_),
          out_(tokens.files), expressions_(names_, device_code_, graph_),
          statements_(out_, names_, device_code_, expressions_) {}

    Translation run(const std::string& undefines) {
        const std::string records = define_records();
        define_globals();
        for (const Function* const function : graph_.functions()) {
            define_function(*function, graph_.usage(*function));
        }
        for (const Function* const kernel : unit_.kernels) {
            if (const Function* const function = group_function_of(*kernel)) {
                define_function(*function, function->own_usage);
            }
        }
        Translation result;
        EntryPoints entries(out_, names_, device_code_, graph_, unit_);
        out_.line("\n// What the host launches. Here no name can clash with one of CUDA's.");
        out_.line("namespace kernel {");
        for (const Function* const kernel : unit_.kernels) {
            result.kernels.push_back(
                device_code_.target() == Target::cuda
                    ? entries.define_for_cuda(*kernel)
                    : entries.define_for_host(*kernel, group_function_of(*kernel)));
        }
        out_.line("} // namespace kernel");
        result.source =
            fmt::format("// Translated from OpenCL C by Kiln.\n\n{}{}\nnamespace user {{\n\n"
                        "{}{}\n{}\n}} // namespace user\n",
                        device_code_.text(), undefines, names_.aliases(), records, out_.text());
        return result;
    }

private:
    std::string define_records() {
        std::string text;
        for (const Record& record : unit_.types.records()) {
            text += names_.of(record) + ";\n";
        }
        for (const Record* const record : distinct_records(unit_)) {
            text += '\n' + define_record(*record, names_, device_code_.target());
        }
        return text;
    }

    void define_globals() {
        std::vector<const Variable*> late;
        for (const Variable* const variable : unit_.globals) {
            statements_.global(*variable);
            if (variable->is_set_late) {
                late.push_back(variable);
            }
        }
        if (!late.empty()) {
            statements_.set_late(late);
        }
    }

    const Function* group_function_of(const Function& kernel) const {
        const auto found = unit_.group_functions.find(&kernel);
        return found != unit_.group_functions.end() ? found->second.function : nullptr;
    }

    void define_function(const Function& function, const Usage& usage) {
        std::vector<std::string> parameters;
        if (usage.range) {
            parameters.push_back(
                fmt::format("const {} {}", device_code_.use(device::range), range_parameter));
        }
        std::vector<std::string> immediates;
        for (const Variable* const parameter : function.parameters) {
            (parameter->is_immediate ? immediates : parameters)
                .push_back(names_.declare(parameter->type, names_.of(*parameter)));
        }
        const QualifiedType result{function.type->element.type};
        out_.line(immediates.empty() ? ""
                                     : fmt::format("template <{}>", fmt::join(immediates, ", ")));
        out_.locate(function.location);
        // Only once a function is inlined does the compiler know where its pointers point.
        // None of the user's is `noinline`: ptxas can then misalign the function's variables.
        const char* const inlined = function.never_inline ? "inline" : "__forceinline__";
        out_.open(fmt::format("static __device__ {} {}",
                              function.is_called_apart ? "__attribute__((noinline))" : inlined,
                              names_.declare(result, fmt::format("{}({})", names_.of(function),
                                                                 fmt::join(parameters, ", ")))));
        for (const Variable* const object : function.temporaries) {
            out_.line(fmt::format("{}<{}> {};", device_code_.use(device::box),
                                  names_.declare(names_.writable(object->type), ""),
                                  names_.of(*object)));
        }
        // A kernel's work-items that return are gone, and need not wait.
        if (const std::string guard = expressions_.rejoins().guard_of(*function.body);
            !function.is_kernel && !guard.empty()) {
            out_.line(guard);
        }
        statements_.contents(*function.body);
        const std::vector<const Statement*>& body = function.body->children;
        const bool returns = !body.empty() && body.back()->is(Statement::Kind::return_from);
        if (!returns && !result->is(Type::Kind::nothing)) {
            // C lets a function end without a value that nobody uses. C++ doesn't.
            out_.line("return {};");
        }
        out_.close();
    }

    const Unit& unit_;
    CallGraph graph_;
    DeviceCode device_code_;
    CppNames names_;
    Listing out_;
    Expressions expressions_;
    Statements statements_;
};

} // namespace

Translation translate(const Tokens& tokens, const Unit& unit, TranslationOptions options) {
    return Translator(tokens, unit, options.target)
        .run(options.has_host_macros ? undefine_names(tokens) : "");
}

} // namespace clc::cpp
