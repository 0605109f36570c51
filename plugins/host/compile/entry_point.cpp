#include "host/compile/entry_point.hpp"

#include "base/bytes/fields.hpp"

namespace kiln::host {

std::string EntryPoint::encode() const {
    base::ByteWriter writer;
    writer.text(symbol).number(form);
    for (const std::size_t number : {required_group[0], required_group[1], required_group[2],
                                     max_group_size, local_memory, item_memory}) {
        writer.number(number);
    }
    return writer.number((flushes_denormals ? 1U : 0U) | (takes_partial_groups ? 2U : 0U)).bytes();
}

EntryPoint EntryPoint::decode(std::string_view text) {
    base::ByteReader reader(text);
    EntryPoint entry{.symbol = reader.text(),
                     .form = reader.number<Form>(),
                     .required_group = {reader.number(), reader.number(), reader.number()},
                     .max_group_size = reader.number(),
                     .local_memory = reader.number(),
                     .item_memory = reader.number()};
    const std::size_t flags = reader.number();
    entry.flushes_denormals = (flags & 1U) != 0;
    entry.takes_partial_groups = (flags & 2U) != 0;
    return entry;
}

} // namespace kiln::host
