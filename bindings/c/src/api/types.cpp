#include <kiln/c/types.h>

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

namespace kiln::c {
namespace {

const kiln_type_info* describe_type(Description& description, const dynamic::DataType& type) {
    using Form = dynamic::DataType::Form;
    auto& info = description.make<kiln_type_info>();
    info.name = description.text(to_string(type));
    info.size = type.size();
    auto& fields = description.keep(std::vector<kiln_field>());
    for (const dynamic::DataType::Field& field : type.fields()) {
        fields.push_back({description.text(field.name), field.offset, number_of(field.type)});
    }
    info.fields = fields.data();
    info.field_count = fields.size();
    info.count = 1;
    info.element = number_of(type);
    if (type.form() == Form::array) {
        info.count = type.size() / type.element().size();
        info.element = number_of(type.element());
    } else if (type.form() == Form::number) {
        info.count = type.type().width;
        info.element = number_of(dynamic::DataType::number(type.type().kind));
    }
    return &info;
}

const kiln_type_info* info_of(kiln_type type) {
    struct Known {
        Description description;
        std::map<kiln_type, const kiln_type_info*> infos;
    };
    // Never destroyed, like the types themselves.
    static auto& all = *new Locked<Known>({}); // NOLINT(*-avoid-non-const-global-variables)
    const dynamic::DataType& described = type_of(type, "type");
    return all.with([&](Known& known) {
        const kiln_type_info*& info = known.infos[type];
        if (info == nullptr) {
            info = describe_type(known.description, described);
        }
        return info;
    });
}

} // namespace
} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_type_struct(size_t size, const kiln_field* fields, size_t field_count,
                             kiln_type* type) {
    return guarded(__func__, [&] {
        output(type, "type");
        std::vector<kiln::dynamic::DataType::Field> members;
        for (const kiln_field& field : list_of(fields, field_count, "fields")) {
            members.push_back({.name = field.name != nullptr ? field.name : "",
                               .offset = field.offset,
                               .type = type_of(field.type, "fields")});
        }
        *type = number_of(kiln::dynamic::DataType::structure(size, std::move(members)));
    });
}

kiln_status kiln_type_array(kiln_type element, size_t count, kiln_type* type) {
    return guarded(__func__, [&] {
        output(type, "type");
        *type = number_of(kiln::dynamic::DataType::array(type_of(element, "element"), count));
    });
}

kiln_status kiln_type_enum(kiln_type integer, kiln_type* type) {
    return guarded(__func__, [&] {
        output(type, "type");
        const kiln::dynamic::DataType& stored = type_of(integer, "integer");
        if (integer < KILN_INT8 || integer > KILN_UINT64) {
            reject("integer", "is " + to_string(stored) + ", which is no integer");
        }
        *type = number_of(kiln::dynamic::DataType::enumeration(stored.type().kind));
    });
}

kiln_status kiln_type_get_info(kiln_type type, const kiln_type_info** info) {
    return guarded(__func__, [&] {
        output(info, "info");
        *info = info_of(type);
    });
}
