#include "compiler/emit/cpp/translate.hpp"

#include "compiler/emit/cpp/records.hpp"
#include "compiler/emit/cpp/statements.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

bool points_into(const QualifiedType& type, AddressSpace space) {
    return type->is(Type::Kind::pointer) && innermost(type->element).space == space;
}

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
    Translator(const Tokens& tokens, const Unit& unit)
        : unit_(unit), graph_(unit), names_(tokens, unit, device_code_), out_(tokens.files),
          expressions_(names_, device_code_, graph_),
          statements_(out_, names_, device_code_, expressions_) {}

    Translation run(const std::string& undefines) {
        const std::string records = define_records();
        for (const Variable* const variable : unit_.globals) {
            statements_.constant(*variable);
        }
        for (const Function* const function : graph_.functions()) {
            define_function(*function);
        }
        Translation result;
        out_.line("\n// What the host launches. Here no name can clash with one of CUDA's.");
        out_.line("namespace kernel {");
        for (const Function* const kernel : unit_.kernels) {
            result.kernels.push_back(define_entry(*kernel));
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
        for (const Record* const record : unit_.records) {
            text += '\n' + define_record(*record, names_);
        }
        return text;
    }

    std::string declare_range() {
        return fmt::format("const {} {}", device_code_.use(device::range), range_parameter);
    }

    void define_function(const Function& function) {
        std::vector<std::string> parameters;
        if (graph_.usage(function).range) {
            parameters.push_back(declare_range());
        }
        for (const Variable* const parameter : function.parameters) {
            parameters.push_back(names_.declare(parameter->type, names_.of(*parameter)));
        }
        const QualifiedType result{function.type->element.type};
        out_.line("");
        out_.locate(function.location);
        // Only once a function is inlined does the compiler know where its pointers point.
        // __noinline__ is never used: ptxas can then misalign the function's variables.
        out_.open(fmt::format("static __device__ {} {}",
                              function.never_inline ? "inline" : "__forceinline__",
                              names_.declare(result, fmt::format("{}({})", names_.of(function),
                                                                 fmt::join(parameters, ", ")))));
        for (const Variable* const object : function.temporaries) {
            out_.line(fmt::format("{}<{}> {};", device_code_.use(device::box),
                                  names_.declare(names_.writable(object->type), ""),
                                  names_.of(*object)));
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

    /// Writes the `__global__` function that the host launches.
    Translation::Kernel define_entry(const Function& kernel) {
        const Usage& usage = graph_.usage(kernel);
        std::vector<std::string> parameters;
        std::vector<std::string> arguments(usage.range ? 1 : 0, range_parameter);
        for (const Variable* const parameter : kernel.parameters) {
            const std::string name = names_.of(*parameter);
            QualifiedType type{.type = parameter->type.type,
                               .is_restrict = parameter->type.is_restrict};
            if (points_into(type, AddressSpace::local)) {
                parameters.push_back("unsigned " + name);
                arguments.push_back(fmt::format("({})({} + {})", names_.type(*type.type),
                                                device_code_.use(device::local_memory), name));
            } else {
                // Nothing may write to constant memory while a kernel runs.
                type.is_restrict = type.is_restrict || points_into(type, AddressSpace::constant);
                parameters.push_back(names_.declare(type, name));
                arguments.push_back(name);
            }
        }
        parameters.push_back(declare_range());

        const std::string name = names_.of(kernel);
        const auto [x, y, z] = kernel.required_group;
        out_.locate(kernel.location);
        out_.open(fmt::format("__global__ void {}{}({})",
                              x != 0 ? fmt::format("__launch_bounds__({}) ", x * y * z) : "", name,
                              fmt::join(parameters, ", ")));
        if (!usage.group) {
            out_.line(fmt::format("if ({}({})) return;", device_code_.use(device::is_padding),
                                  range_parameter));
        }
        out_.line(fmt::format("user::{}({});", name, fmt::join(arguments, ", ")));
        out_.close();
        return {.function = &kernel,
                .symbol_prefix = fmt::format("_ZN4user6kernel{}{}E", name.size(), name),
                .is_guarded = !usage.group};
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

Translation translate(const Tokens& tokens, const Unit& unit, bool has_host_macros) {
    return Translator(tokens, unit).run(has_host_macros ? undefine_names(tokens) : "");
}

} // namespace clc::cpp
