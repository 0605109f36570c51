// The messages for wrong arguments. They are kept apart so that the checks stay small and quick.
#include "launch/argument_errors.hpp"

#include "base/text/words.hpp"
#include "device/kernel_state.hpp"
#include "errors/raise.hpp"
#include "handles/access.hpp"
#include "launch/number.hpp"
#include "memory/buffer_state.hpp"
#include "memory/image_state.hpp"

namespace kiln::detail {
namespace {

/// The argument of `name_of<T>`, as GCC and clang print it: "... [with T = int]".
std::string cpp_name(std::string_view function) {
    const std::size_t start = function.find("T = ");
    if (start == std::string_view::npos) {
        return "unknown";
    }
    return std::string(function.substr(start + 4, function.rfind(']') - start - 4));
}

std::string type_name(const ArgumentView& argument) {
    const Type& type = argument.type;
    if (type.kind == TypeKind::structure) {
        const std::string name =
            argument.type_name != nullptr ? cpp_name(argument.type_name) : "struct";
        return fmt::format("{} ({} bytes)", name, type.size);
    }
    if (type.kind == TypeKind::unknown && argument.type_name != nullptr) {
        return cpp_name(argument.type_name);
    }
    return type.width == 1 ? to_string(type.kind)
                           : fmt::format("Vec<{}, {}>", to_string(type.kind), type.width);
}

std::string describe(const ArgumentView& argument) {
    switch (argument.kind) {
    case ArgumentKind::buffer:
        return fmt::format("Buffer<{}>", type_name(argument));
    case ArgumentKind::local:
        return fmt::format("local<{}>", type_name(argument));
    case ArgumentKind::null:
        return "nullptr";
    case ArgumentKind::image: {
        const ImageState* const image = Access::peek(*static_cast<const Image*>(argument.data));
        return image != nullptr ? describe_image(image->record) : "an empty Image";
    }
    case ArgumentKind::sampler:
        return "a Sampler";
    default:
        return std::string(base::trim(type_name(argument) + ' ' + number_text(argument)));
    }
}

std::string_view advice(const Parameter& parameter, const ArgumentView& argument) {
    const Type& wanted = parameter.element;
    // An argument with no C++ name may come from another language.
    const bool is_from_cpp = argument.type_name != nullptr;
    switch (parameter.kind) {
    case ParameterKind::buffer:
        if (argument.kind != ArgumentKind::buffer) {
            return "; pass a Buffer";
        }
        return is_from_cpp ? "; to reinterpret it, use as<T>()" : "";
    case ParameterKind::local:
        if (argument.kind == ArgumentKind::local) {
            return "";
        }
        return is_from_cpp ? "; pass kiln::local<T>(count)" : "; pass local memory";
    case ParameterKind::image:
        return argument.kind == ArgumentKind::image ? "" : "; pass an Image";
    case ParameterKind::sampler:
        return argument.kind == ArgumentKind::sampler ? "" : "; pass a Sampler";
    default:
        break;
    }
    const bool takes_number =
        wanted.width == 1 && wanted.kind > TypeKind::none && wanted.kind < TypeKind::structure;
    if (!takes_number || number_text(argument).empty()) {
        return "";
    }
    const bool is_integer =
        argument.type.kind > TypeKind::none && argument.type.kind < TypeKind::float16;
    return is_integer ? ", which it can't hold exactly"
                      : "; a floating value never becomes an integer";
}

} // namespace

void raise_mismatch(const Signature& signature, std::size_t index, const ArgumentView& argument,
                    std::string_view detail) {
    const Parameter& parameter = signature.parameters[index];
    const bool sized = parameter.element.kind == TypeKind::structure;
    raise(ErrorCode::invalid_argument, "{}: {} is '{}'{}, but got {}{}", describe_kernel(signature),
          describe_parameter(signature, index), parameter.type,
          sized ? fmt::format(" ({} bytes)", parameter.element.size) : "", describe(argument),
          detail.empty() ? advice(parameter, argument) : detail);
}

void raise_packed_threes(const Signature& signature, std::size_t index,
                         const ArgumentView& argument, std::size_t bytes) {
    const std::size_t count = bytes / argument.type.size;
    raise_mismatch(
        signature, index, argument,
        fmt::format(" of {0} elements. A {1}3 takes up four {1}s, so {2} of them need {3}; "
                    "use kiln::Vec<{1}, 3>, or take a {1}* and use vload3 and vstore3",
                    count, to_string(argument.type.kind), count / 3, count / 3 * 4));
}

void raise_other_device(const KernelState& kernel, std::size_t index, const ArgumentView& argument,
                        const DeviceState& owner) {
    raise_mismatch(kernel.signature, index, argument,
                   fmt::format(" of {}, while the kernel runs on {}; copy it there first",
                               describe_other_device(owner, kernel.device),
                               kernel.device.info().selector));
}

void raise_unusable_buffer(const KernelState& kernel, std::size_t index,
                           const ArgumentView& argument, const BufferState& buffer) {
    if (buffer.device != &kernel.device) {
        raise_other_device(kernel, index, argument, *buffer.device);
    }
    raise_mismatch(kernel.signature, index, argument,
                   fmt::format(", a slice at byte {}, which is not a multiple of {}",
                               buffer.position, kernel.signature.parameters[index].alignment));
}

void raise_wrong_device(const KernelState& kernel, const DeviceState& device) {
    raise(ErrorCode::invalid_argument, "{} was built for {}, but the queue is of {}",
          describe_kernel(kernel.signature), describe_other_device(kernel.device, device),
          device.info().selector);
}

void raise_wrong_count(const Signature& signature, std::size_t count) {
    const std::size_t wanted = signature.parameters.size();
    std::vector<std::string> declared;
    declared.reserve(wanted);
    for (const Parameter& parameter : signature.parameters) {
        declared.emplace_back(base::trim(parameter.type + ' ' + parameter.name));
    }
    raise(ErrorCode::invalid_argument, "{} takes {} argument{} ({}), but got {}{}",
          describe_kernel(signature), wanted, wanted == 1 ? "" : "s", base::join(declared), count,
          count < wanted ? fmt::format(": {} is missing", describe_parameter(signature, count))
                         : "");
}

} // namespace kiln::detail
