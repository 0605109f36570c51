#include "cuda/run/boxes.hpp"

#include "cuda/run/images.hpp"
#include "cuda/run/memory.hpp"
#include "cuda/run/queue.hpp"

namespace kiln::cuda {
namespace {

/// One side of a CUDA_MEMCPY3D. Only an image has a corner: other memory starts at the box.
struct Memcpy3dSide {
    explicit Memcpy3dSide(const plugin::BoxSide& side)
        : pitch(side.pitch), height(side.slice_pitch / side.pitch) {
        if (side.image != nullptr) {
            type = CU_MEMORYTYPE_ARRAY;
            array = array_of(*side.image);
            corner = side.corner();
        } else if (side.memory != nullptr) {
            type = CU_MEMORYTYPE_DEVICE;
            address = address_of(*side.memory) + side.offset;
        } else {
            host = side.host + side.offset;
        }
    }

    CUmemorytype type = CU_MEMORYTYPE_HOST;
    std::byte* host = nullptr;
    CUdeviceptr address = 0;
    CUarray array = nullptr;
    std::array<std::size_t, 3> corner{};
    std::size_t pitch;
    std::size_t height;
};

class Boxes final : public plugin::Boxes {
public:
    explicit Boxes(const Context& context) : context_(context) {}

    plugin::Status copy(plugin::Queue& queue, const plugin::BoxCopy& box) noexcept override {
        return copy_box(context_, queue, box);
    }

private:
    const Context& context_;
};

} // namespace

plugin::Status copy_box(const Context& context, plugin::Queue& queue, const plugin::BoxCopy& box) {
    const Memcpy3dSide from(box.from);
    const Memcpy3dSide to(box.to);
    const CUDA_MEMCPY3D copy{.srcXInBytes = from.corner[0],
                             .srcY = from.corner[1],
                             .srcZ = from.corner[2],
                             .srcLOD = 0,
                             .srcMemoryType = from.type,
                             .srcHost = from.host,
                             .srcDevice = from.address,
                             .srcArray = from.array,
                             .reserved0 = nullptr,
                             .srcPitch = from.pitch,
                             .srcHeight = from.height,
                             .dstXInBytes = to.corner[0],
                             .dstY = to.corner[1],
                             .dstZ = to.corner[2],
                             .dstLOD = 0,
                             .dstMemoryType = to.type,
                             .dstHost = to.host,
                             .dstDevice = to.address,
                             .dstArray = to.array,
                             .reserved1 = nullptr,
                             .dstPitch = to.pitch,
                             .dstHeight = to.height,
                             .WidthInBytes = box.row_size,
                             .Height = box.rows,
                             .Depth = box.slices};
    return context.run([&] {
        // The driver need not take a pitch that cuMemAllocPitch didn't give, and has a limit.
        const auto max_pitch =
            static_cast<std::size_t>(context.attribute(CU_DEVICE_ATTRIBUTE_MAX_PITCH));
        const CUresult result = std::max(from.pitch, to.pitch) > max_pitch
                                    ? CUDA_ERROR_INVALID_VALUE
                                    : context.driver.memcpy_3d(&copy, stream_of(queue));
        if (result == CUDA_ERROR_INVALID_VALUE) {
            plugin::fail(ErrorCode::unavailable, "cuMemcpy3DAsync refuses the box", result);
        }
        context.check(result, "cuMemcpy3DAsync");
    });
}

std::unique_ptr<plugin::Boxes> make_boxes(const Context& context) {
    return std::make_unique<Boxes>(context);
}

} // namespace kiln::cuda
