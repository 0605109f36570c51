#pragma once

#include <kiln/device_info.hpp>
#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/memory.hpp>
#include <kiln/plugin/program.hpp>
#include <kiln/plugin/queue.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::plugin {

/// See kiln::DeviceInfo and kiln::DeviceLimits.
struct DeviceRecord {
    std::size_t struct_size = sizeof(DeviceRecord);
    std::string name{};
    std::string vendor{};
    std::string driver{};
    /// All zero if unknown.
    std::array<unsigned char, 16> uuid{};
    DeviceType type = DeviceType::gpu;
    std::size_t memory = 0;
    std::size_t max_allocation = 0;
    std::size_t local_memory = 0;
    std::size_t constant_memory = 0;
    std::size_t compute_units = 1;
    std::size_t max_group_size = 1;
    std::array<std::size_t, 3> max_group_extent{1, 1, 1};
    std::size_t slice_alignment = 1;
    /// The longest pattern that `Queue::fill` takes.
    std::size_t max_fill_pattern = 1;
    bool doubles = false;
    std::array<std::size_t, 2> max_image_2d{};
    std::array<std::size_t, 3> max_image_3d{};
    bool shares_host_memory = false;
    /// Since 1.1.
    std::vector<std::string> features{};
    /// Since 1.2: whether a tool such as Oclgrind checks the accesses of its kernels. The pool and
    /// guard zones would hide a buffer's ends from that, so the core then uses neither.
    bool is_watched = false;
};

/// One GPU or CPU. Its extensions are Binaries, Boxes, Graphs, Images, MappedMemory, MoreImages,
/// NativeHandles, PinnedMemory and Pinning.
class Device : public Interface {
public:
    /// Fills in `record`. Called before `open`.
    virtual Status describe(DeviceRecord& record) noexcept = 0;
    /// Makes the compiler for this device. It must be cheap, since the core calls it to see whether
    /// the device is usable. Fails with `unavailable` if the machine has no such compiler.
    virtual Status create_compiler(std::unique_ptr<Compiler>& compiler) noexcept = 0;

    /// Creates the context. It has succeeded, once, before any of the calls below, and before
    /// this device's compiler compiles.
    virtual Status open() noexcept = 0;
    /// Allocates `size` bytes, which is not zero. The memory must be usable on every queue as soon
    /// as this returns.
    virtual Status allocate(std::size_t size, std::unique_ptr<Memory>& memory) noexcept = 0;
    /// Makes an in-order queue.
    virtual Status create_queue(std::unique_ptr<Queue>& queue) noexcept = 0;
    /// Loads what a compiler produced. `binary` is undamaged, and comes from a compiler with the
    /// same identity as this device's, or from a bundle. A bundle may be from an earlier version of
    /// the plugin, so fail if the binary can't be used.
    virtual Status load(std::string_view binary, std::unique_ptr<Program>& program) noexcept = 0;
};

} // namespace kiln::plugin
