#include "host/device.hpp"

#include "base/machine/processor.hpp"
#include "base/machine/system.hpp"
#include "base/processes/this_process.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "host/compile/binary.hpp"
#include "host/compile/compiler.hpp"
#include "host/run/boxes.hpp"
#include "host/run/host_memory.hpp"
#include "host/run/images.hpp"
#include "host/run/kernel.hpp"
#include "host/run/native_handles.hpp"
#include "host/run/program.hpp"

#include <kiln/plugin/binaries.hpp>
#include <kiln/plugin/fallback.hpp>

namespace kiln::host {
namespace {

class Binaries final : public plugin::Binaries {
public:
    explicit Binaries(Instructions best) : best_(best) {}

    unsigned rank(std::string_view target) noexcept override {
        // That binary has code for every set of instructions, so none suits better.
        if (target == any_processor ||
            (target == any_on_windows && base::this_system == base::System::windows)) {
            return instruction_names.size() + 1;
        }
        const std::optional<Instructions> needed = instructions_named(target);
        return needed && *needed <= best_ ? static_cast<unsigned>(*needed) + 1 : 0;
    }

private:
    Instructions best_;
};

class Device final : public plugin::Device {
public:
    explicit Device(const plugin::Host& core)
        : core_(core), settings_(core), binaries_(settings_.instructions) {}

    plugin::Status describe(plugin::DeviceRecord& record) noexcept override {
        return plugin::guard([&] {
            const base::Processor processor = base::processor();
            record.name = processor.name.empty() ? "The host's processor" : processor.name;
            record.vendor = processor.vendor;
            record.driver = "Kiln, " + std::string(name_of(settings_.instructions));
            record.type = DeviceType::cpu;
            record.memory = record.max_allocation = record.constant_memory =
                base::physical_memory();
            record.local_memory = max_local_memory;
            record.compute_units = settings_.threads;
            record.max_group_size = max_group_items;
            record.max_group_extent = {max_group_items, max_group_items, max_group_items};
            record.max_fill_pattern = max_fill_pattern;
            record.doubles = true;
            record.features = clc::translated_features();
            record.max_image_2d = {65536, 65536};
            record.max_image_3d = {16384, 16384, 16384};
            record.shares_host_memory = true;
        });
    }

    plugin::Status create_compiler(std::unique_ptr<plugin::Compiler>& compiler) noexcept override {
        return plugin::guard(
            [&] { compiler = make_compiler(core_, name_of(settings_.instructions)); });
    }

    plugin::Status open() noexcept override {
        return plugin::guard([&] { pool_.emplace(settings_.threads); });
    }

    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::Memory>& memory) noexcept override {
        return plugin::guard(
            [&] { memory = std::make_unique<Memory>(base::allocate_block(size)); });
    }

    plugin::Status create_queue(std::unique_ptr<plugin::Queue>& queue) noexcept override {
        return plugin::guard([&] { queue = std::make_unique<Queue>(*pool_); });
    }

    plugin::Status load(std::string_view binary,
                        std::unique_ptr<plugin::Program>& program) noexcept override {
        return plugin::guard([&] {
            program = std::make_unique<Program>(choose_library(binary, settings_.instructions));
        });
    }

    void* extension(std::string_view name) noexcept override {
        if (name == plugin::Binaries::name) {
            return static_cast<plugin::Binaries*>(&binaries_);
        }
        if (name == plugin::Fallback::name) {
            return &fallback_;
        }
        if (name == plugin::PinnedMemory::name) {
            return static_cast<plugin::PinnedMemory*>(&pinned_memory_);
        }
        if (name == plugin::Pinning::name) {
            return static_cast<plugin::Pinning*>(&pinning_);
        }
        if (name == plugin::Boxes::name) {
            return static_cast<plugin::Boxes*>(&boxes_);
        }
        if (name == plugin::MappedMemory::name) {
            return static_cast<plugin::MappedMemory*>(&mapped_memory_);
        }
        if (name == plugin::MoreImages::name) {
            return static_cast<plugin::MoreImages*>(&more_images_);
        }
        if (name == plugin::NativeHandles::name) {
            return static_cast<plugin::NativeHandles*>(&native_handles_);
        }
        return name == plugin::Images::name ? images_.get() : nullptr;
    }

private:
    const plugin::Host& core_;
    Settings settings_;
    Binaries binaries_;
    plugin::Fallback fallback_;
    PinnedMemory pinned_memory_;
    Pinning pinning_;
    Boxes boxes_;
    MappedMemory mapped_memory_;
    MoreImages more_images_;
    NativeHandles native_handles_;
    std::unique_ptr<plugin::Images> images_ = make_images();
    std::optional<base::ThreadPool> pool_;
};

} // namespace

Settings::Settings(const plugin::Host& core)
    : instructions(base::has_avx2() ? Instructions::avx2 : Instructions::baseline),
      threads(base::usable_cores()) {
    if (const std::optional<std::string> name = core.option("instructions")) {
        instructions = std::min(instructions, instructions_named(*name).value());
    }
    if (const std::optional<std::string> text = core.option("threads")) {
        constexpr long long max_threads = 4096;
        const long long wanted = std::stoll(*text);
        if (wanted < 1 || wanted > max_threads) {
            plugin::fail(ErrorCode::invalid_config,
                         "'options.host.threads' must be from 1 to " + std::to_string(max_threads));
        }
        threads = static_cast<std::size_t>(wanted);
    }
}

std::unique_ptr<plugin::Device> make_device(const plugin::Host& core) {
    return std::make_unique<Device>(core);
}

} // namespace kiln::host
