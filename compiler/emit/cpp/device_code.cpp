#include "compiler/emit/cpp/device_code.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"
#include "compiler/preprocess/literals.hpp"

#include <fmt/core.h>

namespace clc::cpp {
namespace {

/// The text of a file in compiler/device.
std::string_view device_file(std::string_view name, Target target) {
    static const std::map<std::string_view, std::string_view> files{
#include "device_files.inc"
    };
    if (base::take_prefix(name, "target/")) {
        return files.at((target == Target::cuda ? "cuda/" : "host/") + std::string(name));
    }
    return files.at(name);
}

/// Appends a device file to `text`, after those that it includes, unless it is in `linked` already.
void link_file(std::string_view name, Target target, std::set<std::string>& linked,
               std::string& text) {
    if (!linked.emplace(name).second) {
        return;
    }
    // The file starts with `#pragma once` and its includes, and the rest is copied.
    const std::string_view file = device_file(name, target);
    const SplicedText spliced(file);
    Lexer lexer(spliced);
    std::size_t body = 0;
    for (Lexeme first = lexer.next(); first.text == "#" || first.kind == Token::Kind::newline;
         first = lexer.next()) {
        if (first.text != "#") {
            continue;
        }
        const std::string_view directive = lexer.next().text;
        const std::string_view operand = lexer.next().text;
        if (directive == "include") {
            link_file(inside_quotes(operand), target, linked, text);
        } else if (directive != "pragma") {
            break;
        }
        body = static_cast<std::size_t>(operand.data() + operand.size() - spliced.text().data());
    }
    text += file.substr(body + 1);
}

} // namespace

std::string DeviceCode::use(const DeviceName& used) {
    files_.insert(used.file);
    return "cl::" + std::string(used.name);
}

std::string DeviceCode::use(const Expression& call) {
    const BuiltIn& built_in = *call.built_in;
    const std::string_view name = built_in.function;
    files_.insert(built_in.device_file);
    if (built_in.form == CallForm::from_cuda) {
        from_cuda_.insert(name);
    }
    // The code in math/ is for floats and doubles.
    const bool is_half_math = built_in.device_file.starts_with("math/") &&
                              (call.type->is_half() || call[0].type->is_half());
    if (is_half_math) {
        files_.insert("halves/math.cuh");
        through_float_.insert(name);
    }
    const bool is_on_lanes = built_in.lanewise && call.type->is_vector();
    if (is_on_lanes) {
        files_.insert("vectors/each.cuh");
        (is_half_math ? on_half_lanes_ : on_lanes_).insert(name);
    }
    return fmt::format("cl::{}{}{}", is_half_math ? "halves::" : "", is_on_lanes ? "each::" : "",
                       name);
}

std::string DeviceCode::text() const {
    std::string text = "namespace cl {\n";
    std::set<std::string> linked;
    for (const std::string_view file : files_) {
        link_file(file, target_, linked, text);
    }
    text += '\n';
    const auto define = [&](const std::set<std::string_view>& names, std::string_view pattern) {
        for (const std::string_view name : names) {
            text += fmt::format(fmt::runtime(pattern), name);
        }
    };
    define(from_cuda_, "KILN_FROM_CUDA({})\n");
    define(through_float_, "KILN_THROUGH_FLOAT({})\n");
    define(on_lanes_, "KILN_EACH(cl, {})\n");
    define(on_half_lanes_, "namespace halves {{ KILN_EACH(cl::halves, {}) }}\n");
    return text + "} // namespace cl\n";
}

} // namespace clc::cpp
