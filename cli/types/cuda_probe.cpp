#include "cli/types/cuda_probe.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cli/types/macros.hpp"

#include <kiln/error.hpp>
#include <kiln/resolvers.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

/// What a log calls the lines of the questions. The first question is on line 1, and so on.
constexpr std::string_view questions_file = "kiln_questions";

constexpr std::string_view answer_in_kernel = R"(
extern "C" __global__ void kiln_answer(char* kiln_data, unsigned long long kiln_capacity) {
    kiln_describe::Text kiln_out{kiln_data, kiln_capacity, 0};
    kiln_ask(kiln_out);
}
)";

constexpr std::string_view answer_in_variable = R"(
template <kiln_describe::Size KilnSize> KILN_STEP auto kiln_compute(bool kiln_counts) {
    struct { kiln_describe::Bytes<KilnSize> kiln_text; kiln_describe::Size kiln_size; } kiln_all{};
    kiln_describe::Text kiln_out{kiln_all.kiln_text.bytes, kiln_counts ? 0 : KilnSize, 0};
    kiln_ask(kiln_out);
    kiln_all.kiln_size = kiln_out.size;
    return kiln_all;
}
constexpr auto kiln_answer_size = kiln_compute<1>(true).kiln_size;
__device__ kiln_describe::Bytes<kiln_answer_size> kiln_answer =
    kiln_compute<kiln_answer_size>(false).kiln_text;
extern "C" __global__ void kiln_keep(const void** kiln_place) { *kiln_place = &kiln_answer; }
)";

/// The cast picks one of several overloads, which have their parameters in their names.
std::string address_of_kernel(const std::string& name) {
    if (!name.ends_with(')')) {
        return "&::" + name;
    }
    std::size_t open = name.size() - 1;
    for (int depth = 1; depth > 0 && open > 0;) {
        --open;
        depth += static_cast<int>(name[open] == ')') - static_cast<int>(name[open] == '(');
    }
    return fmt::format("static_cast<void (*){}>(&::{})", name.substr(open), name.substr(0, open));
}

std::string statement_for(const Question& question, std::size_t index) {
    switch (question.kind) {
    case Question::Kind::kernel:
        return fmt::format("kiln_describe::Parameters<decltype({})>::write(kiln_out);",
                           address_of_kernel(question.name));
    case Question::Kind::type:
        return fmt::format("kiln_describe::type< ::{}>(kiln_out);", question.name);
    default:
        return fmt::format("kiln_describe::constant(kiln_out, kiln_value_{});", index);
    }
}

/// describe.cuh, out of reach of the program's macros, and with a class for each member.
std::string describing_code(const std::set<std::string>& members) {
    SourceLookup library;
    EmbeddedFiles::resolver()->find("kiln/describe.cuh", library);
    std::set<std::string> words = members;
    for (const std::vector<clc::Token>& line : lines_of(library.text, clc::Dialect::cpp)) {
        for (const clc::Token& token : line) {
            if (token.kind == clc::Token::Kind::identifier && !token.text.starts_with("__") &&
                !token.text.starts_with("KILN_")) {
                words.insert(token.text);
            }
        }
    }
    std::string text;
    for (const std::string& word : words) {
        text += word == "defined" ? "" : "#undef " + word + '\n';
    }
    text += "#line 1 \"describe.cuh\"\n" + library.text;
    std::vector<std::string> classes;
    for (const std::string& name : members) {
        text += fmt::format("KILN_MEMBER({}, {})\n", classes.size(), name);
        classes.push_back(fmt::format("KilnMember{}", classes.size()));
    }
    return text + fmt::format("namespace kiln_describe {{ template <class T> struct MemberList {{ "
                              "using Type = List<{}>; }}; }}\n",
                              fmt::join(classes, ", "));
}

std::string probe_text(const std::map<std::size_t, Question>& asked,
                       const std::string& describing) {
    std::string values;
    std::string statements;
    for (const auto& [index, question] : asked) {
        const std::string mark = fmt::format("#line {} \"{}\"\n", index + 1, questions_file);
        if (question.kind == Question::Kind::macro || question.kind == Question::Kind::constant) {
            values +=
                fmt::format("{}constexpr auto kiln_value_{} = ({}{});\n", mark, index,
                            question.kind == Question::Kind::macro ? "" : "::", question.name);
        }
        statements +=
            fmt::format("{}{} kiln_out.add(\",\");\n", mark, statement_for(question, index));
    }
    return fmt::format("{}{}KILN_STEP void kiln_ask(kiln_describe::Text& kiln_out) {{\n"
                       "kiln_out.add(\"[\");\n{}#line 1 \"describe.cuh\"\n"
                       "kiln_out.add(\"0]\");\n}}\n",
                       values, describing, statements);
}

std::string answers_from(const Device& device, const Snapshot& program, const std::string& probe,
                         const BuildOptions& options) {
    const Kernel kernel =
        device.build(followed_by(program, probe + std::string(answer_in_kernel)), options)
            .kernel("kiln_answer");
    const Queue queue = device.queue();
    for (std::size_t capacity = std::size_t{1} << 16U;; capacity *= 16) {
        const Buffer<char> buffer = queue.allocate<char>(capacity);
        queue.fill(buffer, '\0');
        queue.launch(kernel, {.global = 1}, buffer, capacity);
        if (const std::vector<char> text = queue.download(buffer); text.back() == '\0') {
            return text.data();
        }
    }
}

/// PTX has it as `kiln_answer[3] = {91, 48, 93};`.
std::string answers_from(const Target& target, const Snapshot& program, const std::string& probe,
                         const BuildOptions& options) {
    const std::string ptx =
        target.emit("ptx", followed_by(program, probe + std::string(answer_in_variable)), options);
    const std::size_t start = ptx.find('{', ptx.find("kiln_answer["));
    if (start == base::npos) {
        throw std::runtime_error("the CUDA compiler didn't describe the program's types");
    }
    std::string text;
    const std::string_view list = std::string_view(ptx).substr(start + 1);
    for (const std::string_view piece : base::split(list.substr(0, list.find('}')), ',')) {
        std::string_view digits = base::trim(piece);
        text += static_cast<char>(base::take_number(digits).value_or(0));
    }
    return text;
}

/// The questions that a log blames, as "kiln_questions:3" or "kiln_questions(3)".
std::set<std::size_t> blamed_in(std::string_view log) {
    std::set<std::size_t> blamed;
    for (std::string_view line : base::split(log, '\n')) {
        const std::size_t at = line.find(questions_file);
        if (at != base::npos && line.find(": warning") == base::npos) {
            line.remove_prefix(std::min(at + questions_file.size() + 1, line.size()));
            blamed.insert(base::take_number(line).value_or(0) - 1);
        }
    }
    return blamed;
}

/// Drops the questions that are blamed, or asks them another way. Returns whether any changed.
bool revise(std::map<std::size_t, Question>& asked, const std::set<std::size_t>& blamed) {
    bool has_changed = false;
    for (const std::size_t index : blamed) {
        const auto found = asked.find(index);
        if (found == asked.end()) {
            continue;
        }
        Question& question = found->second;
        if (question.kind != Question::Kind::kernel) {
            asked.erase(found);
            has_changed = true;
        } else if (!question.name.ends_with(')')) {
            question.name += question.parameters;
            has_changed = true;
        }
    }
    return has_changed;
}

} // namespace

std::vector<nlohmann::json> ask_compiler(const CudaCompiler& compiler, const Snapshot& program,
                                         BuildOptions options, std::span<const Question> questions,
                                         const std::set<std::string>& members) {
    options.no_warnings = true;
    options.warnings_as_errors = false;
    const std::string describing = describing_code(members);
    std::map<std::size_t, Question> asked;
    for (std::size_t index = 0; index < questions.size(); ++index) {
        asked.emplace(index, questions[index]);
    }
    std::string text;
    while (text.empty()) {
        const std::string probe = probe_text(asked, describing);
        try {
            text = std::visit(
                [&](const auto& own) { return answers_from(own, program, probe, options); },
                compiler);
        } catch (const CompileError& error) {
            if (!revise(asked, blamed_in(error.log()))) {
                throw;
            }
        }
    }
    nlohmann::json given = nlohmann::json::parse(text);
    std::vector<nlohmann::json> answers(questions.size());
    for (std::size_t next = 0; const auto& [index, question] : asked) {
        answers[index] = std::move(given.at(next++));
    }
    return answers;
}

} // namespace kiln::cli
