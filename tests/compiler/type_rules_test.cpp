#include "compiler/expressions.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "support/devices.hpp"

#include <span>

using namespace test;
using expressions::Case;

namespace {

/// What the two compilers made of one case.
struct Verdicts {
    /// Empty if Kiln refuses it. Taking it with the warning that others refuse it counts as that.
    std::string kiln_type{};
    std::string kiln_message{};
    /// Empty if clang takes it, with Kiln's type if there is one.
    std::string clang_message{};

    bool kiln_takes() const { return !kiln_type.empty(); }
    bool clang_takes() const { return clang_message.empty() || clang_warns() || types_differ(); }
    bool clang_warns() const { return clang_message.find("[-Werror,") != std::string::npos; }
    bool types_differ() const { return clang_message.starts_with("static assertion"); }
    bool agree() const {
        return kiln_takes() == clang_takes() && !types_differ() && !clang_warns();
    }
};

struct Difference {
    const char* reason;
    bool (*covers)(const Case& one, const Verdicts& verdicts);
};

/// Where Kiln's verdict or type departs from clang's on purpose. Beyond these, Kiln takes some of
/// what clang refuses with a warning that says so; see compiler/parse/typing_leniency.cpp.
const std::vector<Difference> deliberate_differences{
    {"A built-in would misread or overrun what a pointer of the wrong type points to. Clang only "
     "warns of that.",
     [](const Case&, const Verdicts& both) { return !both.kiln_takes() && both.clang_warns(); }},
    {"OpenCL C has no vectors of bool, so choosing between two bools lane by lane gives chars.",
     [](const Case& one, const Verdicts& both) {
         return both.types_differ() && one.text.ends_with("? v_bool : v_bool");
     }},
    {"Intel's functions also take the types and the local memory of its later extensions.",
     [](const Case& one, const Verdicts& both) {
         return one.text.starts_with("intel_sub_group_shuffle") ||
                (both.kiln_takes() && one.text.starts_with("intel_sub_group_block"));
     }},
    {"An atomic in private memory is undefined, and a GPU faults on it.",
     [](const Case& one, const Verdicts& both) {
         return !both.kiln_takes() && one.text.find("(private_atomic_") != std::string::npos;
     }},
    {"Clang can't choose between adding to an atomic_ulong and to an atomic_uintptr_t, which "
     "agree.",
     [](const Case& one, const Verdicts& both) {
         return both.kiln_takes() && both.clang_message.ends_with("is ambiguous") &&
                one.text.find("_atomic_ulong,") != std::string::npos;
     }},
    {"Constant memory is global memory on a GPU, and has its fence.",
     [](const Case& one, const Verdicts& both) {
         return both.kiln_takes() && one.text.starts_with("get_fence(constant");
     }},
    {"Clang's header declares these whether or not the device has their extensions.",
     [](const Case& one, const Verdicts& both) {
         return !both.kiln_takes() &&
                (one.text.starts_with("bitfield_") || one.text.starts_with("bit_reverse") ||
                 one.text.starts_with("clock_read_"));
     }}};

/// The cases start on line 2, one to a line.
constexpr std::size_t first_line = 2;

void ask_kiln(std::span<const Case> cases, clc::Standard standard,
              std::vector<Verdicts>& verdicts) {
    std::string text = expressions::opening_line(standard);
    for (const Case& one : cases) {
        text += one.text + ";\n";
    }
    const clc::Preprocessed source = clc::preprocess({.main = text + "}"});
    const std::unique_ptr<clc::Unit> unit = clc::parse(source.tokens, {.standard = standard});
    for (const clc::Statement* const statement : unit->functions.front().body->children) {
        if (statement->location.line >= first_line) {
            verdicts.at(statement->location.line - first_line).kiln_type =
                clc::to_string({statement->value->type.type});
        }
    }
    for (const clc::Error& error : unit->errors) {
        verdicts.at(error.location.line - first_line) = {.kiln_message = error.what()};
    }
    for (const clc::Error& warning : unit->warnings) {
        if (std::string_view(warning.what()).find("other drivers refuse") != std::string::npos) {
            verdicts.at(warning.location.line - first_line) = {.kiln_message = warning.what()};
        }
    }
}

void ask_clang(std::span<const Case> cases, clc::Standard standard,
               std::vector<Verdicts>& verdicts) {
    std::string text = expressions::opening_line(standard);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const std::string& type = verdicts[index].kiln_type;
        text += type.empty() ? cases[index].text + ";\n"
                             : "_Static_assert(__builtin_types_compatible_p(__typeof_unqual__(" +
                                   cases[index].text + "), " + type + "), \"\");\n";
    }
    for (const auto& [line, message] : errors_by_line(run_clang_with_built_ins(
             text + "}",
             {"-fsyntax-only", "-Werror=incompatible-pointer-types", "-Werror=pointer-sign"},
             standard))) {
        verdicts.at(line - first_line).clang_message = message;
    }
}

/// Fails where the two differ for no listed reason, and counts the uses of each reason.
void compare(std::span<const Case> cases, clc::Standard standard,
             std::map<const Difference*, std::size_t>& uses) {
    std::vector<Verdicts> verdicts(cases.size());
    ask_kiln(cases, standard, verdicts);
    ask_clang(cases, standard, verdicts);
    std::map<std::string, std::size_t> reported;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const Verdicts& both = verdicts[index];
        if (both.agree()) {
            continue;
        }
        const auto known = std::ranges::find_if(deliberate_differences, [&](const Difference& one) {
            return one.covers(cases[index], both);
        });
        if (known != deliberate_differences.end()) {
            ++uses[&*known];
        } else if (++reported[cases[index].subject] <= 3) {
            FAIL_CHECK(cases[index].text << " | Kiln: " << both.kiln_type << both.kiln_message
                                         << " | clang: " << both.clang_message);
        }
    }
}

/// Every declared overload, and one in 32 of the other cases for each seed. The two standards get
/// different ones, so 16 seeds reach all.
expressions::Cases sample_of(expressions::Cases cases, clc::Standard standard) {
    const unsigned seeds = random_seeds(1);
    const unsigned shift = standard == clc::Standard::cl1_2 ? 0 : 16;
    std::erase_if(cases, [&](const Case& one) {
        const bool is_drawn = (std::hash<std::string>()(one.text) + shift) % 32 < seeds;
        const bool is_plain = one.operands.empty() ||
                              std::ranges::count(expressions::address_spaces, one.operands[0]) != 0;
        return !is_drawn && !is_plain && !one.text.ends_with("? v_bool : v_bool");
    });
    return cases;
}

} // namespace

TEST_CASE("Operators, casts, literals and built-ins have clang's verdict and type", "[clang]") {
    if (!has_clang()) {
        return;
    }
    constexpr std::size_t batch = 50'000;
    std::map<const Difference*, std::size_t> uses;
    for (const clc::Standard standard : {clc::Standard::cl1_2, clc::Standard::cl3_0}) {
        for (const auto generate : {expressions::operators, expressions::casts_and_literals,
                                    expressions::built_in_calls}) {
            const expressions::Cases cases = sample_of(generate(standard), standard);
            CHECK(cases.size() > 2000);
            for (std::size_t start = 0; start < cases.size(); start += batch) {
                compare(std::span(cases).subspan(start, std::min(batch, cases.size() - start)),
                        standard, uses);
            }
        }
    }
    for (const Difference& difference : deliberate_differences) {
        INFO("no longer a difference: " << difference.reason);
        CHECK(uses[&difference] > 0);
    }
}
