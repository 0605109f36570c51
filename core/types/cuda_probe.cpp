#include "core/types/cuda_probe.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "core/types/macros.hpp"

#include <kiln/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kiln::types {
namespace {

/// What a log calls the lines of the questions. The first question is on line 1, and so on.
constexpr std::string_view questions_file = "kiln_questions";

/// By their places among all questions.
using Asked = std::map<std::size_t, Question>;

std::string line_mark(std::size_t question) {
    return fmt::format("#line {} \"{}\"\n", question + 1, questions_file);
}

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

/// Gives what a question is about the name kiln_subject_N.
std::string subject_of(const Question& question, std::size_t index) {
    switch (question.kind) {
    case Question::Kind::kernel:
        return fmt::format("using kiln_subject_{} = decltype({});", index,
                           address_of_kernel(question.name));
    case Question::Kind::type:
        return fmt::format("using kiln_subject_{} = ::{};", index, question.name);
    default:
        return fmt::format("constexpr auto kiln_subject_{} = ({}{});", index,
                           question.kind == Question::Kind::macro ? "" : "::", question.name);
    }
}

std::string statement_for(const Question& question, std::size_t index) {
    switch (question.kind) {
    case Question::Kind::kernel:
        return fmt::format("kiln_describe::Parameters<kiln_subject_{}>::write(out);", index);
    case Question::Kind::type:
        return fmt::format("kiln_describe::type<kiln_subject_{}>(out);", index);
    default:
        return fmt::format("kiln_describe::constant(out, kiln_subject_{});", index);
    }
}

/// describe.cuh, out of reach of the program's macros, and with a class for each member.
std::string describing_code(const std::set<std::string>& members) {
    const std::string library =
#include "describe.cuh.inc"
        ;
    std::set<std::string> words = members;
    for (const std::vector<clc::Token>& line : lines_of(library, clc::Dialect::cpp)) {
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
    text += "#line 1 \"describe.cuh\"\n" + library;
    std::vector<std::string> classes;
    for (const std::string& name : members) {
        text += fmt::format("KILN_MEMBER({}, {})\n", classes.size(), name);
        classes.push_back(fmt::format("KilnMember{}", classes.size()));
    }
    return text + fmt::format("namespace kiln_describe {{ template <class T> struct MemberList {{ "
                              "using Type = List<{}>; }}; }}\n",
                              fmt::join(classes, ", "));
}

/// On the host, what stands between these passes for a system header. Its words would otherwise
/// count as uses of the program's host code, which is left out there.
constexpr std::string_view as_system_header = "#ifdef KILN_HOST\n# 1 \"describe.cuh\" 3\n#endif\n";
constexpr std::string_view as_program = "#ifdef KILN_HOST\n# 1 \"describe.cuh\"\n#endif\n";

/// Each question becomes a class, whose function writes the answer and a comma. The subjects come
/// first, while the program's macros are all defined.
std::string probe_text(const Asked& asked, const std::string& describing) {
    std::string subjects;
    std::string classes;
    for (const auto& [index, question] : asked) {
        subjects += line_mark(index) + subject_of(question, index) + '\n';
        classes += fmt::format("{}struct KilnQuestion{} {{ static KILN_STEP void ask("
                               "kiln_describe::Text& out) {{ {} out.add(\",\"); }} }};\n",
                               line_mark(index), index, statement_for(question, index));
    }
    return subjects.append(as_system_header) + describing + classes;
}

std::string answers_from(const Device& device, const Snapshot& program, std::string probe,
                         const Asked& asked, const BuildOptions& options) {
    probe +=
        "extern \"C\" __global__ void kiln_answer(char* data, kiln_describe::Size capacity) {\n"
        "kiln_describe::Text out{data, capacity, 0};\n";
    for (const auto& [index, question] : asked) {
        probe += fmt::format("{}KilnQuestion{}::ask(out);\n", line_mark(index), index);
    }
    probe.append("}\n").append(as_program);
    const Kernel kernel = device.build(followed_by(program, probe), options).kernel("kiln_answer");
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

/// Each answer is a constant of its own, since compilers limit the work for one. PTX has them all
/// as `kiln_answer[3] = {49, 50, 44};`.
std::string answers_from(const Target& target, const Snapshot& program, std::string probe,
                         const Asked& asked, const BuildOptions& options) {
    std::string members;
    std::string values;
    for (const auto& [index, question] : asked) {
        probe += fmt::format(
            "{0}constexpr auto kiln_part_{1} = kiln_describe::answer<KilnQuestion{1}>();\n",
            line_mark(index), index);
        members += fmt::format("kiln_describe::Bytes<sizeof kiln_part_{0}> kiln_{0}; ", index);
        values += fmt::format("kiln_part_{}, ", index);
    }
    probe += fmt::format("#line 1 \"describe.cuh\"\nstruct KilnAnswers {{ {} }};\n"
                         "__device__ KilnAnswers kiln_answer = {{{}}};\n"
                         "__global__ void kiln_keep(void** data) {{ *data = &kiln_answer; }}\n",
                         members, values);
    const std::string ptx = target.emit("ptx", followed_by(program, probe), options);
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
bool revise(Asked& asked, const std::set<std::size_t>& blamed) {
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

/// Gets the answers to some questions, in as many compiles as it takes.
struct Inquiry {
    const CudaCompiler& compiler;
    const Snapshot& program;
    const BuildOptions& options;
    std::string describing;
    std::vector<nlohmann::json> answers;

    void ask(Asked asked) {
        while (!asked.empty()) {
            try {
                ask_once(asked);
                return;
            } catch (const CompileError& error) {
                if (revise(asked, blamed_in(error.log()))) {
                    continue;
                }
                if (std::ranges::all_of(asked, is_about_kernel)) {
                    throw;
                }
                ask_apart(asked);
                return;
            }
        }
    }

    static bool is_about_kernel(const Asked::value_type& entry) {
        return entry.second.kind == Question::Kind::kernel;
    }

    /// For errors elsewhere, as in a struct that only the program's host code can use.
    void ask_apart(const Asked& asked) {
        std::map<Question::Kind, Asked> by_kind;
        for (const auto& entry : asked) {
            by_kind[entry.second.kind].insert(entry);
        }
        if (by_kind.size() > 1) {
            for (const auto& [kind, part] : by_kind) {
                ask(part);
            }
        } else if (asked.size() > 1) {
            const auto middle = std::next(asked.begin(), std::ssize(asked) / 2);
            ask({asked.begin(), middle});
            ask({middle, asked.end()});
        }
    }

    void ask_once(const Asked& asked) {
        const std::string probe = probe_text(asked, describing);
        const std::string text = std::visit(
            [&](const auto& own) { return answers_from(own, program, probe, asked, options); },
            compiler);
        nlohmann::json given = nlohmann::json::parse('[' + text + "0]");
        for (std::size_t next = 0; const auto& [index, question] : asked) {
            answers[index] = std::move(given.at(next++));
        }
    }
};

} // namespace

std::vector<nlohmann::json> ask_compiler(const CudaCompiler& compiler, const Snapshot& program,
                                         BuildOptions options, std::span<const Question> questions,
                                         const std::set<std::string>& members) {
    options.no_warnings = true;
    options.warnings_as_errors = false;
    Asked asked;
    for (std::size_t index = 0; index < questions.size(); ++index) {
        asked.emplace(index, questions[index]);
    }
    Inquiry inquiry{compiler, program, options, describing_code(members),
                    std::vector<nlohmann::json>(questions.size())};
    inquiry.ask(std::move(asked));
    return std::move(inquiry.answers);
}

} // namespace kiln::types
