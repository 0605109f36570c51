#include "opencl/run/images.hpp"

#include "backend_kit/image_codes.hpp"
#include "opencl/run/queue.hpp"

namespace kiln::opencl {
namespace {

constexpr std::array<std::size_t, 3> corner{};

cl_mem image_handle(plugin::Image& image) { return static_cast<Image&>(image).memory.handle(); }
const std::size_t* extent_of(plugin::Image& image) {
    return static_cast<Image&>(image).extent.data();
}

std::size_t size_of(plugin::Image& image) { return static_cast<Image&>(image).size; }

void buffer_to_image(CommandQueue& queue, cl_mem from, std::size_t offset, plugin::Image& to) {
    queue.enqueue("clEnqueueCopyBufferToImage", [&](cl_command_queue own, cl_event* event) {
        return clEnqueueCopyBufferToImage(own, from, image_handle(to), offset, corner.data(),
                                          extent_of(to), 0, nullptr, event);
    });
}

void image_to_buffer(CommandQueue& queue, plugin::Image& from, cl_mem to, std::size_t offset) {
    queue.enqueue("clEnqueueCopyImageToBuffer", [&](cl_command_queue own, cl_event* event) {
        return clEnqueueCopyImageToBuffer(own, image_handle(from), to, corner.data(),
                                          extent_of(from), offset, 0, nullptr, event);
    });
}

class Images final : public plugin::Images {
public:
    explicit Images(const Context& context) : context_(context) {}

    plugin::Status create_image(const plugin::ImageRecord& record,
                                std::unique_ptr<plugin::Image>& image) noexcept override {
        const cl_image_format format{
            static_cast<cl_channel_order>(kit::channel_order_code(record.format)),
            static_cast<cl_channel_type>(kit::channel_type_code(record.format))};
        cl_image_desc shape{};
        constexpr std::array<cl_mem_object_type, 6> types{
            CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
            CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D};
        shape.image_type = types.at(static_cast<std::size_t>(record.kind));
        shape.image_width = record.extent[0];
        shape.image_height = record.extent[1];
        shape.image_depth = shape.image_array_size = record.extent[2];
        shape.buffer = record.memory != nullptr ? handle_of(*record.memory) : nullptr;
        // A buffer image has the flags of its buffer.
        const cl_mem_flags flags = record.memory != nullptr ? 0 : context_.memory_flags();
        cl_int result = CL_SUCCESS;
        OwnedMemory handle(
            clCreateImage(context_.handle.get(), flags, &format, &shape, nullptr, &result));
        return plugin::guard([&] {
            // PoCL gives the second error for a format that it lacks.
            const bool is_refused = result == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
                                    result == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR ||
                                    result == CL_INVALID_OPERATION;
            const bool is_garbled = context_.quirks.garbles_single_halves() &&
                                    record.format == ImageFormat{Channels::r, ChannelType::float16};
            if (is_refused || is_garbled) {
                plugin::fail(ErrorCode::invalid_argument, "the device doesn't have that format",
                             result);
            }
            check(result, "clCreateImage");
            image = std::make_unique<Image>(std::move(handle), record);
        });
    }

    plugin::Status write(plugin::Queue& queue, const std::byte* from,
                         plugin::Image& to) noexcept override {
        const auto command = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueWriteImage(own, image_handle(to), CL_TRUE, corner.data(), extent_of(to),
                                       0, 0, from, 0, nullptr, event);
        };
        return plugin::guard(
            [&] { command_queue_of(queue).enqueue_blocking("clEnqueueWriteImage", command); });
    }

    plugin::Status read(plugin::Queue& queue, plugin::Image& from,
                        std::byte* to) noexcept override {
        const auto command = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueReadImage(own, image_handle(from), CL_TRUE, corner.data(),
                                      extent_of(from), 0, 0, to, 0, nullptr, event);
        };
        return plugin::guard(
            [&] { command_queue_of(queue).enqueue_blocking("clEnqueueReadImage", command); });
    }

    plugin::Status copy_in(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                           plugin::Image& to) noexcept override {
        return plugin::guard([&] {
            CommandQueue& commands = command_queue_of(queue);
            if (const OwnedMemory staging = staging_for(to, offset)) {
                context_.far_moves.copy(commands, handle_of(from), staging.get(),
                                        {.row_size = size_of(to), .from_offset = offset});
                buffer_to_image(commands, staging.get(), 0, to);
            } else {
                buffer_to_image(commands, handle_of(from), offset, to);
            }
        });
    }

    plugin::Status copy_out(plugin::Queue& queue, plugin::Image& from, plugin::Memory& to,
                            std::size_t offset) noexcept override {
        return plugin::guard([&] {
            CommandQueue& commands = command_queue_of(queue);
            if (const OwnedMemory staging = staging_for(from, offset)) {
                image_to_buffer(commands, from, staging.get(), 0);
                context_.far_moves.copy(commands, staging.get(), handle_of(to),
                                        {.row_size = size_of(from), .to_offset = offset});
            } else {
                image_to_buffer(commands, from, handle_of(to), offset);
            }
        });
    }

    plugin::Status copy(plugin::Queue& queue, plugin::Image& from,
                        plugin::Image& to) noexcept override {
        const auto command = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueCopyImage(own, image_handle(from), image_handle(to), corner.data(),
                                      corner.data(), extent_of(from), 0, nullptr, event);
        };
        return plugin::guard(
            [&] { command_queue_of(queue).enqueue("clEnqueueCopyImage", command); });
    }

private:
    /// A buffer for the pixels to pass through if the driver would get a copy at `offset` wrong;
    /// else null.
    OwnedMemory staging_for(plugin::Image& image, std::size_t offset) const {
        const std::size_t size = size_of(image);
        if (!context_.quirks.fails_past_2_gib() || !FarMoves::is_far(offset, size)) {
            return {};
        }
        if (FarMoves::is_far(0, size)) {
            plugin::fail(ErrorCode::invalid_argument,
                         "this driver can't be trusted to copy between a buffer and an image of 2 "
                         "GiB or more; go through the host");
        }
        return create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context_.handle.get(),
                                   context_.memory_flags(), size, nullptr);
    }

    const Context& context_;
};

class MoreImages final : public plugin::MoreImages {
public:
    explicit MoreImages(cl_device_id device) : device_(device) {}

    plugin::Status describe(plugin::ImageLimits& limits) noexcept override {
        return plugin::guard([&] {
            const auto most = [&](cl_device_info what) {
                return device_info<std::size_t>(device_, what);
            };
            limits.max_array = {most(CL_DEVICE_IMAGE2D_MAX_WIDTH),
                                most(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
                                most(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE)};
            limits.max_buffer = most(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
        });
    }

private:
    cl_device_id device_;
};

} // namespace

std::unique_ptr<plugin::MoreImages> make_more_images(const Context& context) {
    return std::make_unique<MoreImages>(context.device);
}

std::unique_ptr<plugin::Images> make_images(const Context& context) {
    return std::make_unique<Images>(context);
}

} // namespace kiln::opencl
