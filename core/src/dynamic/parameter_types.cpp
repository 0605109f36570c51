#include "dynamic/parameter_types.hpp"

#include "core/types/kernel_layouts.hpp"
#include "handles/access.hpp"
#include "program/program_state.hpp"
#include "source/source_set.hpp"

namespace kiln::detail {
namespace {

using dynamic::DataType;

DataType data_type_of(const types::Layout& layout) {
    using Kind = types::Layout::Kind;
    switch (layout.kind) {
    case Kind::number:
    case Kind::pointer:
        return DataType::number(layout.scalar);
    case Kind::enumeration:
        return DataType::enumeration(layout.scalar);
    case Kind::vector:
        // CUDA's float3 has no fourth lane.
        return layout.count == 1 || (layout.count == 3 && layout.size == 3 * layout.element->size)
                   ? DataType::array(data_type_of(*layout.element), layout.count)
                   : DataType::number(layout.element->scalar, layout.count);
    case Kind::array:
        return DataType::array(data_type_of(*layout.element), layout.count);
    default:
        break;
    }
    std::vector<DataType::Field> fields;
    if (!layout.is_opaque) {
        for (const types::Field& field : named_fields(layout)) {
            fields.push_back({field.name, field.offset, data_type_of(*field.type)});
        }
    }
    return DataType::structure(layout.size, std::move(fields));
}

/// Takes apart what `Source::link` has put together.
std::vector<Source> linked_files(const Source& source) {
    if (source.snapshot()) {
        return {source};
    }
    std::vector<Source> files;
    std::vector<Source> joined;
    for (const Source::Part& part : source.parts()) {
        if (part.text == link_line()) {
            files.push_back(Source::join(std::exchange(joined, {})));
        } else {
            joined.push_back(part.text ? Source::from_text(*part.text, part.name)
                                       : Source(part.name));
        }
    }
    files.push_back(Source::join(joined));
    return files;
}

types::KernelLayouts layouts_of(const Program& program, const Signature& kernel) {
    const BuildRequest& request = state_of(program).request;
    if (request.source.parts().empty()) {
        throw types::UnknownLayout("its bundle was loaded with no sources");
    }
    if (program.sources_changed()) {
        throw types::UnknownLayout("its sources have changed since it was built");
    }
    return {Access::make<Device>(request.builder->device().share()), linked_files(request.source),
            request.options, kernel};
}

} // namespace

DataType declared_type(const Parameter& parameter) {
    const Type element = parameter.element;
    const bool holds_data = parameter.kind != ParameterKind::image &&
                            parameter.kind != ParameterKind::sampler && element.size != 0;
    if (!holds_data || element.kind == TypeKind::none) {
        return {};
    }
    return scalar_size(element.kind) != 0 ? DataType(element)
                                          : DataType::structure(element.size, {});
}

std::vector<ParameterType> read_parameter_types(const Program& program, const Signature& kernel) {
    std::vector<ParameterType> read;
    std::optional<types::KernelLayouts> layouts;
    std::string failure;
    try {
        layouts = layouts_of(program, kernel);
    } catch (const types::UnknownLayout& cause) {
        failure = cause.what();
    }
    for (const Parameter& parameter : kernel.parameters) {
        ParameterType& own = read.emplace_back(ParameterType{declared_type(parameter), failure});
        try {
            if (layouts && parameter.element.kind == TypeKind::structure) {
                own.type = data_type_of(*layouts->of(read.size() - 1));
            }
        } catch (const types::UnknownLayout& cause) {
            own.unknown_because = cause.what();
        }
    }
    return read;
}

} // namespace kiln::detail
