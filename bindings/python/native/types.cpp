// Data types, and the arguments that are made of them.
#include "arguments.hpp"

#include <nanobind/stl/tuple.h>

namespace kiln::python {
namespace {

using FieldTuple = std::tuple<std::string, std::size_t, DataType>;

void bind_data_type(nb::module_& module) {
    nb::enum_<TypeKind> kinds(module, "Kind");
    constexpr std::array names{"bool",   "int8",  "uint8",  "int16",   "uint16",  "int32",
                               "uint32", "int64", "uint64", "float16", "float32", "float64"};
    for (auto kind = static_cast<std::uint8_t>(TypeKind::boolean); const char* name : names) {
        kinds.value(name, static_cast<TypeKind>(kind++));
    }
    nb::enum_<DataType::Form>(module, "Form")
        .value("bytes", DataType::Form::bytes)
        .value("number", DataType::Form::number)
        .value("complex", DataType::Form::complex)
        .value("enumeration", DataType::Form::enumeration)
        .value("array", DataType::Form::array)
        .value("structure", DataType::Form::structure);
    nb::class_<DataType>(module, "DataType")
        .def_static("number", &DataType::number)
        .def_static("complex", &DataType::complex)
        .def_static("array", &DataType::array)
        .def_static("structure",
                    [](std::size_t size, const std::vector<FieldTuple>& given) {
                        std::vector<DataType::Field> fields;
                        fields.reserve(given.size());
                        for (const auto& [name, offset, type] : given) {
                            fields.push_back({name, offset, type});
                        }
                        return DataType::structure(size, std::move(fields));
                    })
        .def("form", &DataType::form)
        .def("size", &DataType::size)
        .def("kind", [](const DataType& type) { return type.type().kind; })
        .def("lanes", [](const DataType& type) { return std::size_t{type.type().width}; })
        .def("element", &DataType::element)
        .def("fields", [](const DataType& type) {
            std::vector<FieldTuple> fields;
            for (const DataType::Field& field : type.fields()) {
                fields.emplace_back(field.name, field.offset, field.type);
            }
            return fields;
        });
}

} // namespace

void bind_types(nb::module_& module) {
    bind_data_type(module);
    nb::class_<OwnedValue>(module, "Value")
        .def("__init__", [](OwnedValue* value, const DataType& type, const nb::bytes& bytes) {
            if (bytes.size() != type.size()) {
                refuse("a value has other bytes than its type");
            }
            new (value) OwnedValue{type, {bytes.c_str(), bytes.size()}};
        });
    nb::class_<Local>(module, "Local").def(nb::init<DataType, std::size_t>());
    nb::class_<Sampler>(module, "Sampler")
        .def("__init__", [](Sampler* sampler, bool normalized, int addressing, int filter) {
            new (sampler) Sampler{normalized, static_cast<Addressing>(addressing),
                                  static_cast<Filter>(filter)};
        });
    module.def("learn_buffer_class", &learn_buffer_class);
    module.def("learn_range_class", &learn_range_class);
    module.def("learn_scalar_class", &learn_scalar_class);
}

} // namespace kiln::python
