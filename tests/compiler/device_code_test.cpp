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
            variable = (name.starts_with("write") ? "to_" : "from_") + std::string(type->name);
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
    for (const clc::Row& row : topic.rows) {
        for (const std::string_view start : base::split(row.names, ' ')) {
            for (const char* const suffix : {"", "2", "4_rtz", "int", "uchar4_sat_rte", "float4"}) {
                const std::string name = std::string(start) + suffix;
                const auto [built_in, overloads] = clc::find_built_in(name, types);
                if (!overloads.empty() && built_in.device_file == topic.device_file) {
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
    for (const clc::Topic& topic : clc::built_in_table()) {
        if (topic.form == clc::CallForm::print) {
            continue;
        }
        const std::string calls = calls_of(topic);
        INFO(topic.device_file << ":\n" << calls.substr(0, 1000));
        CHECK(!calls.empty());
        CHECK_NOTHROW(subject.target().compile(kiln::Source::from_text(
            "kernel void k(read_only image2d_t from_image2d_t, write_only image2d_t to_image2d_t, "
            "read_only image3d_t from_image3d_t, write_only image3d_t to_image3d_t) {\n" +
            calls + '}')));
    }
}
