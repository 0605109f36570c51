#include "launch/checked/checked_launch.hpp"

#include "check/report.hpp"
#include "handles/access.hpp"
#include "launch/checked/evidence_block.hpp"
#include "launch/checked/guard_zones.hpp"
#include "launch/checked/scratch_plan.hpp"
#include "memory/image_state.hpp"

namespace kiln::detail {
namespace {

/// Notes the uses for the check of queues. A buffer whose writes the kernel won't mark counts as
/// written all over.
void note_uses(const QueueState& queue, const KernelState& kernel,
               std::span<const ArgumentView> arguments) {
    const Signature& signature = kernel.signature;
    const bool marks_writes = kernel.checked != nullptr && !kernel.checked->hides_writes;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Parameter& parameter = signature.parameters[index];
        const BufferState* buffer = buffer_of(arguments[index]);
        const bool is_followed = marks_writes && buffer != nullptr;
        Usage usage{.writes = is_followed ? kernel.checked->parameters[index].writes
                                          : !parameter.read_only,
                    .kernel = signature.name,
                    .parameter = parameter.name,
                    .file = signature.file,
                    .line = signature.line};
        if (arguments[index].kind == ArgumentKind::image) {
            const ImageState& image = state_of(*static_cast<const Image*>(arguments[index].data));
            if (!image.buffer) {
                usage.area = {.row_size = size_of(image.record)};
                queue.checker()->note(queue.id(), image.history, std::move(usage));
                continue;
            }
            buffer = &state_of(image.buffer);
        }
        if (buffer != nullptr) {
            usage.area = buffer->area();
            if (usage.writes && !is_followed) {
                buffer->allocation->shadow()->mark(queue, usage.area);
            }
            buffer->allocation->shadow()->note(queue, std::move(usage));
        }
    }
}

/// See compiler/passes/checks/protocol.hpp. The result points into `plan`.
std::vector<plugin::Argument> with_hidden_arguments(const KernelState& kernel,
                                                    const plugin::Launch& launch,
                                                    std::span<const ArgumentView> arguments,
                                                    const ScratchPlan& plan, plugin::Memory& report,
                                                    plugin::Memory* scratch) {
    using Kind = plugin::Argument::Kind;
    std::vector all(launch.arguments, launch.arguments + launch.argument_count);
    const auto add_memory = [&](plugin::Memory* memory) {
        all.push_back({sizeof(plugin::Argument), Kind::memory, 0, nullptr, memory});
    };
    const auto add_value = [&](const auto& value) {
        all.push_back({sizeof(plugin::Argument), Kind::value, sizeof value, &value, nullptr});
    };
    add_memory(&report);
    add_memory(scratch);
    add_value(plan.launch);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Kind kind = launch.argument(index).kind;
        if (kind == Kind::memory || kind == Kind::local) {
            add_value(plan.pointers[index]);
        }
        if (kind == Kind::memory) {
            const BufferState* const buffer = buffer_of(arguments[index]);
            add_memory(buffer != nullptr && !kernel.checked->hides_writes
                           ? buffer->allocation->marks()
                           : nullptr);
        }
    }
    return all;
}

void launch_instrumented(const QueueState& queue, const KernelState& kernel, plugin::Launch launch,
                         std::span<const ArgumentView> arguments) {
    using clc::checks::Report;
    DeviceState& device = queue.device();
    const auto clear = [&](plugin::Memory& memory, std::size_t size) {
        device.check(queue.backend().fill(memory, 0, size, std::array<std::byte, 4>{}),
                     "clearing the memory of the checks");
    };
    const ScratchPlan plan = plan_scratch(kernel, launch, arguments);
    std::optional<Allocation> scratch;
    if (plan.size != 0) {
        clear(scratch.emplace(device, plan.size, Purpose::scratch).use_on(queue), plan.size);
    }
    const auto block = std::make_shared<EvidenceBlock>(queue, sizeof(Report));
    clear(block->memory(), sizeof(Report::summary));

    const std::vector<plugin::Argument> all = with_hidden_arguments(
        kernel, launch, arguments, plan, block->memory(), scratch ? &scratch->memory() : nullptr);
    launch.arguments = all.data();
    launch.argument_count = all.size();
    queue.launch(kernel, launch);

    const ReportedLaunch reported{kernel.signature.name, launch.global, launch.offset};
    queue.leave_evidence([block, table = kernel.check_table, reported](const Checker::Read& read) {
        const auto report = std::make_unique<Report>();
        read(block->memory(), std::as_writable_bytes(std::span(&report->summary, 1)));
        if (report->summary.tallies[0].key == 0) {
            return std::vector<CheckFinding>();
        }
        read(block->memory(), std::as_writable_bytes(std::span(report.get(), 1)));
        return findings_in(*report, *table, reported);
    });
}

} // namespace

void launch_checked(const QueueState& queue, const KernelState& kernel,
                    const plugin::Launch& launch, std::span<const ArgumentView> arguments) {
    note_uses(queue, kernel, arguments);
    kernel.checked != nullptr ? launch_instrumented(queue, kernel, launch, arguments)
                              : launch_between_guards(queue, kernel, launch, arguments);
}

} // namespace kiln::detail
