#include "records.hpp"

namespace kiln::python {
namespace {

nb::object record(const char* name) { return nb::module_::import_("kiln.records").attr(name); }

template <class Enum> const char* name_of(Enum value, std::initializer_list<const char*> names) {
    return std::data(names)[static_cast<std::size_t>(value)];
}

template <std::size_t Size> nb::tuple tuple_of(const std::array<std::size_t, Size>& counts) {
    return std::apply([](auto... count) { return nb::make_tuple(count...); }, counts);
}

} // namespace

nb::object to_python(const std::string& text) {
    return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace");
}

nb::object to_python(ErrorCode code) {
    return record("ErrorCode")(static_cast<std::uint32_t>(code));
}

nb::object to_python(const Extent& extent) {
    nb::list counts;
    for (std::size_t dimension = 0; dimension < extent.dimensions(); ++dimension) {
        counts.append(extent[dimension]);
    }
    return extent.dimensions() == 0 ? nb::none() : nb::object(nb::tuple(counts));
}

nb::object to_python(const AbsentBackend& absent) {
    return record("AbsentBackend")(to_python(absent.name), to_python(absent.code),
                                   to_python(absent.reason));
}

nb::object to_python(const BuildReport& report) {
    return record("BuildReport")(name_of(report.origin, {"compiled", "cache", "bundle"}),
                                 to_python(report.kernels), to_python(report.dependencies),
                                 to_python(report.diagnostics), to_python(report.log),
                                 to_python(report.compiler));
}

nb::object to_python(const CheckFinding& finding) {
    const nb::object item =
        finding.work_item ? nb::object(tuple_of(*finding.work_item)) : nb::none();
    return record("CheckFinding")(
        to_string(finding.check), to_python(finding.message), to_python(finding.file), finding.line,
        finding.column, to_python(finding.kernel), to_python(finding.variable), finding.index,
        finding.size, item, finding.other_items, to_python(finding.other_file), finding.other_line,
        finding.other_column);
}

nb::object to_python(const DeviceInfo& info) {
    const DeviceLimits& limits = info.limits;
    const nb::object own_limits = record("DeviceLimits")(
        limits.memory, limits.max_allocation, limits.local_memory, limits.constant_memory,
        limits.compute_units, limits.max_group_size, tuple_of(limits.max_group_extent),
        limits.doubles, tuple_of(limits.max_image_2d), tuple_of(limits.max_image_3d));
    return record("DeviceInfo")(to_python(info.selector), to_python(info.backend),
                                to_python(info.name), to_python(info.vendor),
                                to_python(info.driver), to_python(info.uuid), to_string(info.type),
                                own_limits, to_python(info.features));
}

nb::object to_python(const Diagnostic& diagnostic) {
    return record("Diagnostic")(to_string(diagnostic.severity), to_python(diagnostic.file),
                                diagnostic.line, diagnostic.column, to_python(diagnostic.message),
                                to_python(to_string(diagnostic)));
}

nb::object to_python(const Finding& finding) {
    return record("Finding")(name_of(finding.grade, {"ok", "note", "problem"}),
                             to_python(finding.topic), to_python(finding.subject),
                             to_python(finding.detail), to_python(finding.fix));
}

nb::object to_python(const Parameter& parameter) {
    return record("Parameter")(
        to_python(parameter.name), to_python(parameter.type),
        name_of(parameter.kind, {"unknown", "value", "buffer", "local", "image", "sampler"}),
        parameter.read_only);
}

nb::object to_python(const Signature& signature) {
    return record("Signature")(to_python(signature.name), to_python(signature.parameters),
                               to_python(signature.file), signature.line);
}

} // namespace kiln::python
