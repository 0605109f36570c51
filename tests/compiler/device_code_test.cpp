#include "base/text/words.hpp"
#include "compiler/built_ins/table.hpp"
#include "support/devices.hpp"

using namespace test;

namespace {

/// A statement that calls one overload, on variables of its own.
std::string call_with_variables(const std::string& name, const clc::Overload& overload) {
    std::string variables;
    std::string arguments;
    for (const clc::QualifiedType& type : overload.parameters) {
        std::string variable = "a" + std::to_string(&type - overload.parameters.data());
        if (type->is(clc::Type::Kind::image)) {
            const bool writes = name.find("write") != std::string::npos;
            variable = (writes ? "to_" : "from_") + std::string(type->name);
        } else {
            const bool is_pointer = type->is(clc::Type::Kind::pointer);
            const bool is_local = name.starts_with("async") && arguments.empty();
            variables +=
                is_pointer && name != "wait_group_events" ? (is_local ? "local " : "global ") : "";
            variables += clc::to_string(type) + ' ' + variable + " = 0; ";
        }
        arguments += (arguments.empty() ? "" : ", ") + variable;
    }
    return "{ " + variables + name + '(' + arguments + "); }\n";
}

/// Calls of the first and the last overload of each name in a topic.
std::string calls_of(const clc::Topic& topic) {
    clc::Types types;
    std::string calls;
    std::set<std::string> called;
    for (const clc::Row& row : topic.rows) {
        for (const std::string_view start : base::split(row.names, ' ')) {
            for (const char* const suffix : {"", "2", "4_rtz", "int", "uchar4_sat_rte", "float4"}) {
                const std::string name = std::string(start) + suffix;
                auto [built_ins, overloads] = clc::find_built_in(name, types);
                std::erase_if(overloads, [&, &all = built_ins](const clc::Overload& overload) {
                    return all[overload.built_in].device_file != topic.device_file;
                });
                if (!overloads.empty() && called.insert(name).second) {
                    calls += call_with_variables(name, overloads.front()) +
                             call_with_variables(name, overloads.back());
                }
            }
        }
    }
    return calls;
}

} // namespace

TEST_CASE("Each built-in has its code in the file that the table names, with all that it needs",
          "[compiler]") {
    FOR_EACH(translators());
    std::string head = "kernel void k(int unused";
    for (const std::string kind : {"1d", "1d_buffer", "1d_array", "2d", "2d_array", "3d"}) {
        const std::string type = "image" + kind + "_t";
        head.append(", read_only ").append(type).append(" from_").append(type);
        head.append(", write_only ").append(type).append(" to_").append(type);
    }
    std::map<std::string_view, std::string> calls_by_file;
    for (const clc::Topic& topic : clc::built_in_table()) {
        if (topic.form != clc::CallForm::print) {
            const std::string calls = calls_of(topic);
            CHECK(!calls.empty());
            calls_by_file[topic.device_file] += calls;
        }
    }
    for (const auto& [file, calls] : calls_by_file) {
        INFO(file << ":\n" << calls.substr(0, 1000));
        // The optimiser has nothing to do in a branch that is never taken.
        CHECK_NOTHROW(subject.target().compile(
            kiln::Source::from_text(
                std::string(head).append(") { if (0) {\n").append(calls).append("} }")),
            {.standard = "CL3.0"}));
    }
}
