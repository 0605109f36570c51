#pragma once

#include "opencl/run/boxes.hpp"
#include "opencl/run/host_memory.hpp"
#include "opencl/run/native_handles.hpp"

#include <kiln/plugin/device.hpp>
#include <kiln/plugin/host.hpp>
#include <kiln/plugin/images.hpp>

namespace kiln::opencl {

class Device final : public plugin::Device {
public:
    /// `number` is its place among the backend's devices.
    Device(const plugin::Host& host, cl_device_id id, std::size_t number)
        : host_(host), number_(number), context_(id) {}

    plugin::Status describe(plugin::DeviceRecord& record) noexcept override;
    plugin::Status create_compiler(std::unique_ptr<plugin::Compiler>& compiler) noexcept override;
    plugin::Status open() noexcept override;
    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::Memory>& memory) noexcept override;
    plugin::Status create_queue(std::unique_ptr<plugin::Queue>& queue) noexcept override;
    plugin::Status load(std::string_view binary,
                        std::unique_ptr<plugin::Program>& program) noexcept override;
    void* extension(std::string_view name) noexcept override;

private:
    const plugin::Host& host_;
    std::size_t number_;
    Context context_;
    std::unique_ptr<plugin::Images> images_;
    std::unique_ptr<plugin::MoreImages> more_images_;
    std::unique_ptr<plugin::PinnedMemory> pinned_memory_ = make_pinned_memory(context_);
    std::unique_ptr<plugin::Pinning> pinning_ = make_pinning(context_);
    std::unique_ptr<plugin::Boxes> boxes_ = make_boxes(context_);
    std::unique_ptr<plugin::MappedMemory> mapped_memory_ = make_mapped_memory();
    std::unique_ptr<plugin::NativeHandles> native_handles_ = make_native_handles(context_);
};

} // namespace kiln::opencl
