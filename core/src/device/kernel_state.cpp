#include "device/kernel_state.hpp"

#include "device/device_state.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::detail {
namespace {

std::uint64_t next_id() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

PlainArgument plain_argument_for(const Parameter& parameter) {
    const bool is_buffer = parameter.kind == ParameterKind::buffer;
    if (parameter.element.kind == TypeKind::unknown ||
        (!is_buffer && parameter.kind != ParameterKind::value)) {
        return {};
    }
    return {PlainArgument::code_of(is_buffer ? ArgumentKind::buffer : ArgumentKind::value,
                                   parameter.element),
            parameter.alignment - std::size_t{1}};
}

} // namespace

KernelState::KernelState(DeviceState& owner, const Signature& declared,
                         std::unique_ptr<plugin::Kernel> loaded,
                         std::shared_ptr<const clc::checks::Table> table)
    : device(owner), signature(declared), kernel(adopt(std::move(loaded))), id(next_id()),
      unfinished_on(owner.unfinished_kernels().queues_of(describe_kernel(declared))),
      is_in_checked_run(owner.checker() != nullptr), check_table(std::move(table)) {
    std::ranges::transform(signature.parameters, std::back_inserter(plain_arguments),
                           plain_argument_for);
    if (check_table) {
        const auto& kernels = check_table->kernels;
        const auto own =
            std::ranges::find(kernels, signature.name, &clc::checks::CheckedKernel::name);
        checked = own != kernels.end() ? &*own : nullptr;
    }
    kernel->describe(limits);
    limits.max_group_size = std::max<std::size_t>(limits.max_group_size, 1);
    limits.group_multiple = std::max<std::size_t>(limits.group_multiple, 1);
    limits.preferred_group_size =
        std::clamp<std::size_t>(limits.preferred_group_size, 1, limits.max_group_size);
}

std::string describe_kernel(const Signature& signature) {
    if (signature.file.empty()) {
        return fmt::format("kernel '{}'", signature.name);
    }
    return fmt::format("kernel '{}' ({}:{})", signature.name, signature.file, signature.line);
}

std::string describe_parameter(const Signature& signature, std::size_t index) {
    const std::string& name = signature.parameters.at(index).name;
    return name.empty() ? fmt::format("parameter {}", index + 1)
                        : fmt::format("parameter {} '{}'", index + 1, name);
}

} // namespace kiln::detail
