// Specialises transform.cl, which shows the macros, for an expression and the types of its inputs.
#include "building_blocks/group_limit.hpp"
#include "building_blocks/library_program.hpp"
#include "building_blocks/operands.hpp"

#include <kiln/algorithms/transform.hpp>

#include <algorithm>
#include <set>

namespace kiln::algorithms::detail {
namespace {

/// How transform.cl reads and writes a buffer's elements. They have `stored_type` in memory and
/// `type` in the expression, which differ only for halves.
struct Storage {
    Storage(const Device& device, Type element)
        : stored(element), type(type_name(device, element)), stored_type(type) {
        if (element.kind == TypeKind::float16) {
            const std::string lanes = element.width > 1 ? std::to_string(element.width) : "";
            const std::string suffix = (element.width > 1 ? "a_half" : "_half") + lanes;
            stored = type_of<half>;
            type = "float" + lanes;
            stored_type = "half";
            load = "vload" + suffix;
            store = "vstore" + suffix;
        }
    }

    Type stored;
    std::string type;
    std::string stored_type;
    std::string load = "KILN_LOAD";
    std::string store = "KILN_STORE_PLAIN";
};

/// Throws ArgumentError unless each name is an identifier that nothing else in the kernel has.
void check_names(const std::vector<Input>& inputs) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto is_word_part = [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
    };
    std::set<std::string> taken{"i"};
    for (const Input& input : inputs) {
        const std::string& name = input.name;
        if (name.empty() || !is_letter(name.front()) || !std::ranges::all_of(name, is_word_part)) {
            refuse("transform", "'" + name + "' is not a name");
        }
        if (!taken.insert(name).second || name.starts_with("kiln_")) {
            refuse("transform", "the name '" + name + "' is taken");
        }
    }
}

} // namespace

void transform(const Queue& queue, const Argument& out, const std::string& expression,
               const std::vector<Input>& inputs) {
    check_names(inputs);
    const Device device = queue.device();
    const Bytes target = out.buffer_bytes();
    const std::size_t count = target.size() / out.type().size;
    const Storage result(device, out.type());

    std::vector<Argument> arguments{count, Argument::buffer(result.stored, target)};
    std::string list;
    std::size_t widest = out.type().size;
    for (const auto& [name, argument] : inputs) {
        const Type type = argument.type();
        if (type.kind < TypeKind::int8 || type.kind > TypeKind::float64) {
            refuse("transform", "'" + name + "' is no number, vector or buffer of them");
        }
        const Storage storage(device, type);
        if (!argument.value_bytes().empty()) {
            list += "VALUE(" + name + ", " + storage.type + ") ";
            arguments.push_back(argument);
            continue;
        }
        const Bytes buffer = argument.buffer_bytes();
        require_count("transform", name, buffer.size() / type.size, count);
        list += "BUFFER(" + name + ", " + storage.type + ", " + storage.stored_type + ", " +
                storage.load + ") ";
        arguments.push_back(Argument::buffer(storage.stored, buffer));
        widest = std::max<std::size_t>(widest, type.size);
    }

    const bool is_cpu = device.type() == DeviceType::cpu;
    const std::size_t items = is_cpu ? 4096 : divide_up(16, widest);
    GroupLimit limit(device);
    std::size_t group = 0;
    Kernel kernel;
    do {
        group = is_cpu ? 1 : limit.at_most(256);
        kernel = build_library(device, "transform.cl",
                               {{"KILN_INPUTS(BUFFER, VALUE)", list},
                                {"KILN_RESULT", result.type},
                                {"KILN_STORED", result.stored_type},
                                {"KILN_STORE", result.store},
                                {"KILN_GROUP", number(group)},
                                {"KILN_ITEMS", number(items)}},
                               {{"expression", expression}})
                     .kernel("kiln_transform");
    } while (!limit.admits(kernel, group));

    const auto turn = take_turn(queue);
    for (Argument& input : std::span(arguments).last(inputs.size())) {
        if (const Bytes buffer = input.buffer_bytes(); buffer.overlap(target) != Overlap::none) {
            input = Argument::buffer(input.type(), same_or_apart(queue, buffer, target));
        }
    }
    queue.launch(kernel, {.global = divide_up(count, group * items) * group, .local = group},
                 arguments);
}

} // namespace kiln::algorithms::detail
