// `encode` and `decode` must list the same fields.
#include "compiler/passes/checks/table.hpp"

#include "base/bytes/fields.hpp"

namespace clc::checks {

std::string Table::encode() const {
    base::ByteWriter out;
    out.list(sites, [&](const Site& site) {
        out.text(site.file).number(site.line).number(site.column).number(site.writes);
        out.text(site.name).number(site.axes);
    });
    out.list(objects,
             [&](const Object& object) { out.text(object.name).number(object.element_size); });
    out.list(stamped_sites, [&](std::size_t site) { out.number(site); });
    out.list(kernels, [&](const CheckedKernel& kernel) {
        out.text(kernel.name);
        out.list(kernel.parameters,
                 [&](const Use& use) { out.number(use.writes).number(use.shift); });
        out.number(kernel.takes_slot).number(kernel.marks_local).number(kernel.stamps_local);
        out.number(kernel.local_bytes).number(kernel.local_shift).number(kernel.hides_writes);
        out.text(kernel.unchecked_barriers);
    });
    return out.number(variable_bytes).number(variable_shift).text(omission).bytes();
}

Table Table::decode(std::string_view bytes) {
    base::ByteReader in(bytes);
    Table table;
    in.list(table.sites, [&](Site& site) {
        site = {in.text(), in.number(), in.number(), in.number<bool>(), in.text(), in.number()};
    });
    in.list(table.objects, [&](Object& object) { object = {in.text(), in.number()}; });
    in.list(table.stamped_sites, [&](std::size_t& site) { site = in.number(); });
    in.list(table.kernels, [&](CheckedKernel& kernel) {
        kernel.name = in.text();
        in.list(kernel.parameters,
                [&](Use& use) { use = {in.number<bool>(), in.number<unsigned>()}; });
        kernel.takes_slot = in.number<bool>();
        kernel.marks_local = in.number<bool>();
        kernel.stamps_local = in.number<bool>();
        kernel.local_bytes = in.number();
        kernel.local_shift = in.number<unsigned>();
        kernel.hides_writes = in.number<bool>();
        kernel.unchecked_barriers = in.text();
    });
    table.variable_bytes = in.number();
    table.variable_shift = in.number<unsigned>();
    table.omission = in.text();
    return table;
}

} // namespace clc::checks
