// Generates the expressions on which Kiln's rules for types are compared with clang's. The list of
// built-ins comes from clang's header, so one that Kiln lacks is found too.
#pragma once

#include "compiler/clang.hpp"

#include <fmt/core.h>

#include <random>
#include <regex>
#include <set>

namespace test::expressions {

/// An expression on variables that are named for their types: `v_int4` is an int4, and
/// `global_int4` points to one.
struct Case {
    /// The operator or the function.
    std::string subject;
    Words operands;
    std::string text;
};

using Cases = std::vector<Case>;

inline const Words scalar_types{"char", "uchar", "short", "ushort", "int",   "uint",
                                "long", "ulong", "half",  "float",  "double"};
inline const Words lane_counts{"", "2", "3", "4", "8", "16"};
inline const Words address_spaces{"global", "local", "constant", "private", "generic"};
inline const Words atomic_types{"atomic_int",  "atomic_uint",  "atomic_long",   "atomic_ulong",
                                "atomic_half", "atomic_float", "atomic_double", "atomic_flag"};
inline const Words image_types{"image1d_t", "image1d_buffer_t", "image1d_array_t",
                               "image2d_t", "image2d_array_t",  "image3d_t"};

/// OpenCL C 1.2 has no generic pointers, and no atomic types.
inline Words spaces_of(clc::Standard standard) {
    return {address_spaces.begin(),
            address_spaces.end() - (standard == clc::Standard::cl1_2 ? 1 : 0)};
}

inline const Words number_types = [] {
    Words types{"bool"};
    for (const std::string& lanes : lane_counts) {
        for (const std::string& scalar : scalar_types) {
            types.push_back(scalar + lanes);
        }
    }
    return types;
}();

/// One line that opens a function, and declares every variable.
inline std::string opening_line(clc::Standard standard) {
    const bool is_modern = standard != clc::Standard::cl1_2;
    std::string text = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#line 1\nvoid f(";
    const auto declare = [&](const std::string& type, const std::string& name, char end) {
        text.append(type).append(" ").append(name) += end;
    };
    for (const std::string access : {"read_only", "write_only", "read_write"}) {
        for (const std::string& type :
             is_modern || access != "read_write" ? image_types : Words()) {
            declare(fmt::format("{} {}", access, type), fmt::format("{}_{}", access, type), ',');
        }
    }
    text +=
        "sampler_t v_sampler_t) { event_t v_event_t; event_t *private_event_t, *generic_event_t; "
        "size_t v_size_t; uint v_cl_mem_fence_flags; int v_memory_order, v_memory_scope;";
    Words targets = number_types;
    targets.emplace_back("void");
    targets.insert(targets.end(), atomic_types.begin(),
                   is_modern ? atomic_types.end() : atomic_types.begin());
    for (const std::string& space : spaces_of(standard)) {
        for (const std::string& type : targets) {
            declare(fmt::format("{} {}*", space, type), fmt::format("{}_{}", space, type), ';');
        }
    }
    for (const std::string& type : number_types) {
        declare(type, "v_" + type, ';');
    }
    return text + '\n';
}

/// Every list of one or two types, and a seeded sample of the longer ones. Most of that sample is
/// of types that could go together: scalars, and vectors of one width and two kinds of lane.
inline std::vector<Words> type_lists(std::size_t length) {
    std::vector<Words> lists;
    if (length <= 2) {
        for (const std::string& first : length > 0 ? number_types : Words{""}) {
            for (const std::string& second : length > 1 ? number_types : Words{""}) {
                lists.push_back({first, second});
                lists.back().resize(length);
            }
        }
        return lists;
    }
    std::mt19937 random(13);
    const auto pick = [&](const Words& words) { return words[random() % words.size()]; };
    while (lists.size() < 2500) {
        const std::string lanes = pick(lane_counts);
        const std::string usual = pick(scalar_types) + lanes;
        const Words related{usual,
                            usual,
                            usual,
                            pick(scalar_types) + lanes,
                            pick(scalar_types),
                            pick(scalar_types),
                            pick(number_types),
                            "bool"};
        Words& list = lists.emplace_back();
        while (list.size() < length) {
            list.push_back(pick(related));
        }
    }
    return lists;
}

/// `pattern` with a variable in place of each @, over the lists of types.
inline void add_pattern(Cases& cases, const std::string& subject, const std::string& pattern) {
    const auto length = static_cast<std::size_t>(std::ranges::count(pattern, '@'));
    static std::map<std::size_t, std::vector<Words>> lists;
    if (!lists.contains(length)) {
        lists[length] = type_lists(length);
    }
    for (const Words& types : lists[length]) {
        std::string text = pattern;
        for (const std::string& type : types) {
            text.replace(text.find('@'), 1, type);
        }
        cases.push_back({subject, types, text});
    }
}

inline Cases operators(clc::Standard standard) {
    Cases cases;
    for (const std::string& first : spaces_of(standard)) {
        for (const std::string& second : spaces_of(standard)) {
            for (const char* const op : {"=", "==", "<", "-"}) {
                cases.push_back(
                    {op, {first, second}, fmt::format("!({}_int {} {}_int)", first, op, second)});
            }
            cases.push_back(
                {"?:", {first, second}, fmt::format("*(v_int ? {}_int : {}_int)", first, second)});
        }
    }
    for (const std::string op : {"+", "-", "~", "!", "++", "--"}) {
        add_pattern(cases, op, op + "v_@");
    }
    for (const std::string op : {"++", "--"}) {
        add_pattern(cases, op, "v_@" + op);
    }
    for (const std::string op : {"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"}) {
        add_pattern(cases, op, "v_@ " + op + " v_@");
        add_pattern(cases, op + '=', "v_@ " + op + "= v_@");
    }
    for (const std::string op : {"<", ">", "<=", ">=", "==", "!=", "&&", "||", "=", ","}) {
        add_pattern(cases, op, "v_@ " + op + " v_@");
    }
    add_pattern(cases, "[]", "v_@[v_@]");
    add_pattern(cases, "?:", "v_int ? v_@ : v_@");
    add_pattern(cases, "?:", "v_@ ? v_@ : v_@");
    return cases;
}

inline Cases casts_and_literals(clc::Standard /*standard*/) {
    Cases cases;
    add_pattern(cases, "cast", "(@)v_@");
    for (const std::string& type : number_types) {
        if (type != "bool") {
            add_pattern(cases, "as", "as_" + type + "(v_@)");
        }
        if (std::isdigit(type.back()) != 0) {
            for (const char* const parts : {"(v_@)", "(v_@, v_@)", "(v_@, v_@, v_@)"}) {
                add_pattern(cases, "literal", '(' + type + ')' + parts);
            }
        }
    }
    return cases;
}

/// The variable that fits a parameter as clang's header spells it; empty if there is none.
inline std::string variable_for(const std::string& parameter, clc::Standard standard) {
    static const std::regex form(
        R"(\s*(?:const |volatile )*(?:__)?(global|local|constant|private|)"
        R"(read_only|write_only|read_write)? ?(?:const |volatile )*(unsigned )?(\w+) ?(\*)?.*)");
    static std::map<clc::Standard, std::map<std::string, std::string>> by_standard;
    std::map<std::string, std::string>& known = by_standard[standard];
    if (!known.contains(parameter)) {
        std::smatch parts;
        REQUIRE(std::regex_match(parameter, parts, form));
        const std::string place = parts[4].matched ? spaces_of(standard).back() : "v";
        const std::string type = (parts[2].matched ? "u" : "") + parts[3].str();
        // Those for pointers' sizes are the same as those for longs.
        known[parameter] = type.ends_with("ptr_t") || type == "ptrdiff_t"
                               ? ""
                               : (parts[1].matched ? parts[1].str() : place) + '_' + type;
    }
    return known[parameter];
}

inline std::string call_of(const std::string& name, const Words& arguments) {
    std::string list;
    for (const std::string& argument : arguments) {
        list += (list.empty() ? "" : ", ") + argument;
    }
    return name + '(' + list + ')';
}

/// Each overload in clang's header, as its name and the variables that fit it.
inline std::vector<std::pair<std::string, Words>> declared_built_ins(clc::Standard standard) {
    std::vector<std::pair<std::string, Words>> overloads;
    // The header takes any SPIR device to have these.
    const Words options{"-E", "-P", "-D__undef_cl_khr_extended_bit_ops",
                        "-D__undef_cl_khr_kernel_clock",
                        "-D__undef_cl_khr_work_group_uniform_arithmetic"};
    for (const std::string& line : lines_of(run_clang_with_built_ins("", options, standard).out)) {
        if (line.find("overloadable") == std::string::npos || !line.ends_with(");")) {
            continue;
        }
        const std::size_t open = line.rfind('(');
        const std::size_t name = line.find_last_of(" )", open - 1) + 1;
        Words variables;
        std::istringstream parameters(line.substr(open + 1, line.size() - open - 3));
        for (std::string parameter;
             std::getline(parameters, parameter, ',') && parameter != "void";) {
            variables.push_back(variable_for(parameter, standard));
        }
        if (std::ranges::count(variables, "") == 0) {
            overloads.emplace_back(line.substr(name, open - name), variables);
        }
    }
    return overloads;
}

inline Cases built_in_calls(clc::Standard standard) {
    Cases cases;
    std::set<std::string> shapes;
    for (const auto& [name, variables] : declared_built_ins(standard)) {
        cases.push_back({name, {}, call_of(name, variables)});
        // Its shape has @ for each number's type. Overloads that differ only in those, or in
        // address spaces, have the same cases.
        Words pattern = variables;
        std::string shape = name;
        for (std::string& variable : pattern) {
            const std::size_t type = variable.find('_') + 1;
            if (std::ranges::count(number_types, variable.substr(type)) != 0) {
                variable = variable.substr(0, type) + '@';
            }
            shape += (variable.starts_with("v_") ? "," : ",*") + variable.substr(type);
        }
        if (!shapes.insert(shape).second) {
            continue;
        }
        add_pattern(cases, name, call_of(name, pattern));
        for (std::size_t index = 0; index < variables.size(); ++index) {
            const std::size_t type = variables[index].find('_');
            const bool is_pointer =
                std::ranges::count(address_spaces, variables[index].substr(0, type)) != 0;
            for (const std::string& space : spaces_of(standard)) {
                Words moved = variables;
                moved[index].replace(0, type, space);
                if (is_pointer && !moved[index].ends_with("event_t")) {
                    cases.push_back({name, {space}, call_of(name, moved)});
                }
            }
        }
    }
    return cases;
}

} // namespace test::expressions
