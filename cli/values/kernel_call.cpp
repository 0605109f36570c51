#include "cli/values/kernel_call.hpp"

#include "cli/values/counts.hpp"

#include <fmt/core.h>

#include <utility>

namespace kiln::cli {
namespace {

/// A parameter that has no name goes by its position.
std::string label_of(const Signature& kernel, std::size_t index) {
    const std::string& name = kernel.parameters[index].name;
    return name.empty() ? std::to_string(index + 1) : name;
}

std::string describe(const Signature& kernel, std::size_t index) {
    return fmt::format("parameter '{}' ({}) of kernel '{}'", label_of(kernel, index),
                       kernel.parameters[index].type, kernel.name);
}

std::size_t find_parameter(const Signature& kernel, const std::string& name) {
    std::string names;
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
        if (label_of(kernel, index) == name) {
            return index;
        }
        names += (names.empty() ? "" : ", ") + label_of(kernel, index);
    }
    throw UsageError(fmt::format("kernel '{}' has no parameter '{}'; it has {}", kernel.name, name,
                                 names.empty() ? "none" : names));
}

} // namespace

Range parse_range(const Options& options) {
    if (options.grid) {
        return grid(parse_extent("--grid", *options.grid),
                    parse_extent("--local", options.local.value_or("")), options.shared_memory);
    }
    if (!options.global) {
        throw UsageError("--global is required, or --grid with --block");
    }
    return {.global = parse_extent("--global", *options.global),
            .local = options.local ? parse_extent("--local", *options.local) : Extent(),
            .offset = options.offset ? parse_extent("--offset", *options.offset) : Extent(),
            .shared_memory = options.shared_memory};
}

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* form) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
        throw UsageError(fmt::format("expected {}, but got '{}'", form, text));
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

std::size_t find_buffer(const Signature& kernel, const std::string& name) {
    const std::size_t index = find_parameter(kernel, name);
    if (const ParameterKind kind = kernel.parameters[index].kind;
        kind != ParameterKind::buffer && kind != ParameterKind::image) {
        throw UsageError(describe(kernel, index) +
                         " is no buffer, so it has no result to print or save");
    }
    return index;
}

std::vector<ArgumentValue> read_values(const Queue& queue, ParameterLayouts& layouts,
                                       const Options& options) {
    const Signature& kernel = layouts.kernel();
    std::vector<std::string> texts(kernel.parameters.size());
    for (const std::string& argument : options.arguments) {
        const auto [name, text] = split_assignment(argument, "NAME=VALUE");
        const std::size_t index = find_parameter(kernel, name);
        if (!std::exchange(texts[index], text).empty()) {
            throw UsageError(describe(kernel, index) + " is given twice");
        }
    }
    std::vector<ArgumentValue> values;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        try {
            if (texts[index].empty()) {
                throw UsageError(
                    fmt::format("it is missing; add {}=VALUE", label_of(kernel, index)));
            }
            values.emplace_back(queue, kernel.parameters[index], texts[index],
                                [&layouts, index] { return layouts.of(index); });
        } catch (const UsageError& error) {
            throw UsageError(describe(kernel, index) + ": " + error.what());
        }
    }
    return values;
}

std::vector<Argument> arguments_of(const std::vector<ArgumentValue>& values) {
    std::vector<Argument> arguments;
    arguments.reserve(values.size());
    for (const ArgumentValue& value : values) {
        arguments.push_back(value.argument());
    }
    return arguments;
}

} // namespace kiln::cli
