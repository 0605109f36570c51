#include "opencl/compile/driver_signatures.hpp"

#include "backend_kit/signatures.hpp"
#include "base/text/words.hpp"

namespace kiln::opencl {
namespace {

template <class Value>
Value argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name) {
    return query<Value>(clGetKernelArgInfo, kernel, index, name);
}

/// The driver gives a typedef's own name, so only built-in types can be checked.
Parameter ask_driver(cl_kernel kernel, cl_uint index) {
    Parameter parameter{.name = argument_info<std::string>(kernel, index, CL_KERNEL_ARG_NAME),
                        .type = argument_info<std::string>(kernel, index, CL_KERNEL_ARG_TYPE_NAME)};
    const auto space = argument_info<cl_kernel_arg_address_qualifier>(
        kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    const std::string_view element =
        base::trim(std::string_view(parameter.type).substr(0, parameter.type.find('*')));
    parameter.element = kit::built_in_layout(element).value_or(Type{});
    parameter.alignment = std::max(parameter.element.size, 1U);

    if (argument_info<cl_kernel_arg_access_qualifier>(
            kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) != CL_KERNEL_ARG_ACCESS_NONE) {
        parameter.kind = ParameterKind::image;
    } else if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        parameter.kind = element == "sampler_t" ? ParameterKind::sampler : ParameterKind::value;
    } else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        parameter.kind = ParameterKind::local;
        parameter.type.insert(0, "local ");
    } else {
        parameter.kind = ParameterKind::buffer;
        parameter.read_only = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
        parameter.type.insert(0, parameter.read_only ? "constant " : "global ");
    }
    return parameter;
}

Signature ask_driver(cl_program program, const std::string& name) {
    const auto kernel =
        create<OwnedKernel>(clCreateKernel, "clCreateKernel", program, name.c_str());
    Signature signature{.name = name};
    signature.parameters.resize(
        query<cl_uint>(clGetKernelInfo, kernel.get(), cl_kernel_info{CL_KERNEL_NUM_ARGS}));
    for (cl_uint index = 0; index < signature.parameters.size(); ++index) {
        try {
            signature.parameters[index] = ask_driver(kernel.get(), index);
        } catch (const plugin::Failure&) {
            signature.parameters[index].type = "unknown";
        }
    }
    return signature;
}

bool agree(const Parameter& parsed, const Parameter& reported) {
    if (reported.kind == ParameterKind::unknown) {
        return true;
    }
    const bool is_number = reported.element.kind > TypeKind::none;
    return parsed.kind == reported.kind && (!is_number || parsed.element == reported.element);
}

} // namespace

std::vector<std::string> kernel_names(cl_program program) {
    // NVIDIA's driver crashes when asked for the names of no kernels.
    if (query<std::size_t>(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_NUM_KERNELS}) ==
        0) {
        return {};
    }
    const auto list =
        query<std::string>(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_KERNEL_NAMES});
    const std::vector<std::string_view> names = base::split(list, ';');
    return {names.begin(), names.end()};
}

std::vector<Signature> confirm_signatures(cl_program program, std::span<const std::string> names,
                                          std::vector<Signature> parsed) {
    std::vector<Signature> signatures;
    for (const std::string& name : names) {
        Signature reported = ask_driver(program, name);
        const auto own = std::ranges::find(parsed, name, &Signature::name);
        const bool confirmed =
            own != parsed.end() && std::ranges::equal(own->parameters, reported.parameters, agree);
        signatures.push_back(confirmed ? *own : std::move(reported));
    }
    // Drivers list kernels in an order of their own; this is that of the source.
    std::ranges::stable_sort(signatures, {}, [&](const Signature& signature) {
        return std::ranges::find(parsed, signature.name, &Signature::name) - parsed.begin();
    });
    return signatures;
}

} // namespace kiln::opencl
