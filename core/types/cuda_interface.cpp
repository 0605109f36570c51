#include "core/types/cuda_interface.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "core/types/cpp_keywords.hpp"
#include "core/types/cuda_layouts.hpp"
#include "core/types/macros.hpp"

#include <kiln/error.hpp>

#include <nlohmann/json.hpp>

namespace kiln::types {
namespace {

CudaNames names_in(const Preprocessed& program) {
    CudaNames names = find_cuda_names(
        clc::preprocess({.main = program.text, .dialect = clc::Dialect::cpp}).tokens);
    // The compiler has more macros, and may take other branches. A field there must not pass for
    // padding, so every branch is searched for members too.
    for (const Snapshot::File& file : program.snapshot.files) {
        clc::Tokens tokens;
        for (const std::vector<clc::Token>& line : lines_of(file.text, clc::Dialect::cpp)) {
            if (line.front().text != "#") {
                tokens.list.insert(tokens.list.end(), line.begin(), line.end());
            }
        }
        tokens.list.emplace_back();
        names.members.merge(find_cuda_names(tokens).members);
    }
    names.members.insert({"x", "y", "z", "w"});
    std::erase_if(names.members, [](const std::string& name) {
        return name == "defined" || (name.starts_with("__") && name.ends_with("__"));
    });
    // The plain name of a struct that has none.
    names.files.emplace("", "");
    return names;
}

/// Spares the compiler a second try for most macros that are something else.
bool may_be_constant(const ExpandedMacro& macro, const CudaNames& names) {
    bool has_value = false;
    for (const clc::Token& token : macro.tokens) {
        const std::string& word = token.text;
        if ((word.starts_with("__") && word.ends_with("__")) ||
            base::is_one_of(word, {"threadIdx", "blockIdx", "blockDim", "gridDim"})) {
            return false;
        }
        const bool is_type = is_cpp_keyword(word) || names.files.contains(word) ||
                             std::ranges::count(names.aliases, word) != 0;
        has_value = has_value || base::is_one_of(word, {"true", "false", "sizeof", "alignof"}) ||
                    (token.kind != clc::Token::Kind::punctuator && !is_type);
    }
    return has_value;
}

/// One round of questions, whose answers are read in the order in which they were asked.
class CudaInterview {
public:
    CudaInterview(const Preprocessed& program, std::vector<Signature> kernels)
        : program_(program), kernels_(std::move(kernels)), names_(names_in(program)),
          layouts_(names_) {
        for (const CudaNames::Enum& enumeration : names_.enums) {
            add(Question::Kind::constant, enumeration.enumerators);
        }
        for (const Signature& kernel : kernels_) {
            if (std::ranges::count(kernel.parameters, ParameterKind::unknown, &Parameter::kind) !=
                0) {
                throw SourceError(ErrorCode::source_unreadable,
                                  "the compiler can't tell the parameters of kernel '" +
                                      kernel.name + "'; does another function have its name?");
            }
            std::vector<std::string> types(kernel.parameters.size());
            std::ranges::transform(kernel.parameters, types.begin(), &Parameter::type);
            std::string parameters = '(' + base::join(types) + ')';
            base::replace_all(parameters, "(anonymous namespace)::", "");
            questions_.push_back({Question::Kind::kernel, kernel.name, parameters});
        }
    }

    /// Also asks for what the kernels don't need.
    void add_declarations(std::span<const ExpandedMacro> macros) {
        add(Question::Kind::type, names_.records);
        add(Question::Kind::type, names_.aliases);
        add(Question::Kind::constant, names_.constants);
        for (const ExpandedMacro& macro : macros) {
            if (const std::optional<std::string> text = string_of(macro)) {
                interface_.constants.push_back({.name = macro.name, .text = *text});
            } else if (may_be_constant(macro, names_)) {
                questions_.push_back({Question::Kind::macro, macro.name});
            }
        }
    }

    Interface ask(const CudaCompiler& compiler, const BuildOptions& options) {
        answers_ = ask_compiler(compiler, program_.snapshot, options, questions_, names_.members);
        for (const CudaNames::Enum& enumeration : names_.enums) {
            read_enum(enumeration);
        }
        for (const Signature& kernel : kernels_) {
            read_kernel(kernel, answers_[next_++]);
        }
        for (; next_ < answers_.size(); ++next_) {
            read_declaration(questions_[next_], answers_[next_]);
        }
        interface_.types = layouts_.types();
        return std::move(interface_);
    }

private:
    void add(Question::Kind kind, const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            questions_.push_back({kind, name});
        }
    }

    void read_enum(const CudaNames::Enum& enumeration) {
        std::vector<Enumerator> enumerators;
        const nlohmann::json* type = nullptr;
        for (const std::string& name : enumeration.enumerators) {
            const nlohmann::json& answer = answers_[next_++];
            if (answer.is_null() || !answer.at("type").contains("underlying")) {
                continue;
            }
            if (enumeration.name.empty() && name != plain_name(name)) {
                read_declaration({Question::Kind::constant, name}, answer);
            } else {
                enumerators.push_back({plain_name(name), answer.at("bits")});
                type = &answer.at("type");
            }
        }
        if (type != nullptr) {
            layouts_.add_enum(*type, std::move(enumerators));
        }
    }

    void read_kernel(const Signature& kernel, const nlohmann::json& answer) {
        // The list ends with a zero.
        if (answer.size() != kernel.parameters.size() + 1) {
            throw SourceError(ErrorCode::source_unreadable,
                              "the backend can't tell the parameters of kernel '" + kernel.name +
                                  "'");
        }
        Interface::Kernel& own = interface_.kernels.emplace_back(Interface::Kernel{kernel.name});
        for (const Parameter& parameter : kernel.parameters) {
            LayoutPtr type = layouts_.of(answer.at(own.parameters.size()));
            // A launch takes a Vec for a double4, although that is aligned more strictly.
            if (parameter.element.width > 1) {
                type = vector_layout(parameter.element.kind, parameter.element.width);
            }
            own.parameters.push_back(
                {parameter.name, parameter.type, parameter.kind, std::move(type)});
        }
    }

    void read_declaration(const Question& question, const nlohmann::json& answer) {
        if (answer.is_null()) {
            return;
        }
        if (question.kind == Question::Kind::type) {
            // What can't be copied is for the host code of the file.
            if (answer.value("copyable", 1) != 0) {
                interface_.aliases.push_back({question.name, layouts_.of(answer)});
            }
            return;
        }
        const nlohmann::json& type = answer.at("type");
        if (!type.contains("fields") && layouts_.of(type)->is_scalar()) {
            interface_.constants.push_back({.name = question.name,
                                            .type = layouts_.of(type),
                                            .lanes = {answer.at("bits").get<std::uint64_t>()},
                                            .is_character = type_name(type) == "char"});
        }
    }

    const Preprocessed& program_;
    std::vector<Signature> kernels_;
    CudaNames names_;
    CudaLayouts layouts_;
    std::vector<Question> questions_;
    std::vector<nlohmann::json> answers_;
    std::size_t next_ = 0;
    Interface interface_;
};

/// The first compiler that takes the program, and the kernels that it finds.
std::pair<CudaCompiler, std::vector<Signature>>
compile_anywhere(const Runtime& runtime, const Source& source, const BuildOptions& options) {
    std::exception_ptr host_error;
    try {
        const Device host = runtime.device("host");
        return {host, host.target().compile(source, options).kernels};
    } catch (const CompileError&) {
        host_error = std::current_exception();
    } catch (const Error& error) {
        host_error = std::make_exception_ptr(
            DeviceError(error.code(), std::string("wrapping CUDA C++ needs the host backend and "
                                                  "its C++ compiler, or a CUDA toolkit; ") +
                                          error.what()));
    }
    try {
        // Every toolkit that Kiln takes compiles for it, and it has most of what programs use.
        const Target gpu = runtime.target("cuda:sm_90");
        return {gpu, gpu.compile(source, options).kernels};
    } catch (const CompileError&) {
        throw;
    } catch (const Error&) {
        std::rethrow_exception(host_error);
    }
}

} // namespace

bool is_cuda_cpp(const Snapshot& program) {
    return base::lower_case(program.files.front().name).ends_with(".cu");
}

Interface read_cuda_interface(const Runtime& runtime, const Source& source,
                              const Preprocessed& program, const BuildOptions& options) {
    auto [compiler, kernels] = compile_anywhere(runtime, source, options);
    if (kernels.empty()) {
        return {};
    }
    CudaInterview interview(program, std::move(kernels));
    interview.add_declarations(
        expanded_macros(runtime, program.snapshot, options, clc::Dialect::cpp));
    return interview.ask(compiler, options);
}

Interface::Kernel read_cuda_kernel(const Device& device, const Preprocessed& program,
                                   const BuildOptions& options, const Signature& kernel) {
    return CudaInterview(program, {kernel}).ask(device, options).kernels.front();
}

} // namespace kiln::types
