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

std::string DeviceCode::use(const BuiltIn& built_in) {
    if (built_in.form == CallForm::from_cuda) {
        from_cuda_.insert(built_in.function);
    }
    return use(DeviceName{built_in.function, built_in.device_file});
}

std::string DeviceCode::use_on_lanes(const BuiltIn& built_in) {
    use(built_in);
    files_.insert("vectors/each.cuh");
    on_lanes_.insert(built_in.function);
    return "cl::each::" + std::string(built_in.function);
}

std::string DeviceCode::text() const {
    std::string text = "namespace cl {\n";
    std::set<std::string> linked;
    for (const std::string_view file : files_) {
        link_file(file, target_, linked, text);
    }
    text += '\n';
    for (const std::string_view name : from_cuda_) {
        text += fmt::format("KILN_FROM_CUDA({})\n", name);
    }
    for (const std::string_view name : on_lanes_) {
        text += fmt::format("KILN_EACH({})\n", name);
    }
    return text + "} // namespace cl\n";
}

} // namespace clc::cpp
