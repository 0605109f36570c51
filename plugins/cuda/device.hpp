#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/binaries.hpp>
#include <kiln/plugin/boxes.hpp>
#include <kiln/plugin/device.hpp>
#include <kiln/plugin/foreign_streams.hpp>
#include <kiln/plugin/graphs.hpp>
#include <kiln/plugin/host.hpp>
#include <kiln/plugin/host_memory.hpp>
#include <kiln/plugin/images.hpp>

namespace kiln::cuda {

class Device final : public plugin::Device {
public:
    Device(const plugin::Host& host, const Driver& driver, int ordinal);

    plugin::Status describe(plugin::DeviceRecord& record) noexcept override;
    plugin::Status create_compiler(std::unique_ptr<plugin::Compiler>& compiler) noexcept override;
    plugin::Status open() noexcept override;
    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::Memory>& memory) noexcept override;
    plugin::Status create_queue(std::unique_ptr<plugin::Queue>& queue) noexcept override;
    plugin::Status load(std::string_view binary,
                        std::unique_ptr<plugin::Program>& program) noexcept override;
    void* extension(std::string_view name) noexcept override;

    /// The compute capability, such as 90 for 9.0.
    int architecture() const;

private:
    std::size_t attribute(CUdevice_attribute name) const;

    const plugin::Host& host_;
    const Driver& driver_;
    CUdevice handle_ = 0;
    std::unique_ptr<Context> context_;
    std::unique_ptr<plugin::Images> images_;
    std::unique_ptr<plugin::MoreImages> more_images_;
    std::unique_ptr<plugin::Graphs> graphs_;
    std::unique_ptr<plugin::PinnedMemory> pinned_memory_;
    std::unique_ptr<plugin::Pinning> pinning_;
    std::unique_ptr<plugin::Boxes> boxes_;
    std::unique_ptr<plugin::NativeHandles> native_handles_;
    std::unique_ptr<plugin::ForeignStreams> foreign_streams_;
    std::unique_ptr<plugin::Binaries> binaries_;
};

} // namespace kiln::cuda
