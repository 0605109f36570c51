#include "cuda/run/images.hpp"

#include "backend_kit/boxes.hpp"
#include "backend_kit/image_codes.hpp"
#include "cuda/run/boxes.hpp"
#include "cuda/run/memory.hpp"

#include <algorithm>

namespace kiln::cuda {
namespace {

/// Normalised channels take the SNORM and UNORM formats, since only with those does a kernel's
/// store convert from floats.
CUarray_format array_format(ImageFormat format) {
    constexpr std::array<std::array<CUarray_format, 3>, 4> normalised{
        {{CU_AD_FORMAT_SNORM_INT8X1, CU_AD_FORMAT_SNORM_INT8X2, CU_AD_FORMAT_SNORM_INT8X4},
         {CU_AD_FORMAT_SNORM_INT16X1, CU_AD_FORMAT_SNORM_INT16X2, CU_AD_FORMAT_SNORM_INT16X4},
         {CU_AD_FORMAT_UNORM_INT8X1, CU_AD_FORMAT_UNORM_INT8X2, CU_AD_FORMAT_UNORM_INT8X4},
         {CU_AD_FORMAT_UNORM_INT16X1, CU_AD_FORMAT_UNORM_INT16X2, CU_AD_FORMAT_UNORM_INT16X4}}};
    constexpr std::array plain{CU_AD_FORMAT_SIGNED_INT8,    CU_AD_FORMAT_SIGNED_INT16,
                               CU_AD_FORMAT_SIGNED_INT32,   CU_AD_FORMAT_UNSIGNED_INT8,
                               CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_UNSIGNED_INT32,
                               CU_AD_FORMAT_HALF,           CU_AD_FORMAT_FLOAT};
    const auto type = static_cast<std::size_t>(format.type);
    return type < normalised.size() ? normalised[type][format.channel_count() / 2]
                                    : plain.at(type - normalised.size());
}

class Image final : public plugin::Image {
public:
    /// The context must be current.
    Image(const Context& context, const plugin::ImageRecord& wanted)
        : record(wanted), context_(context) {
        const ImageFormat format = record.format;
        std::ranges::transform(record.extent, handles_.extent.begin(),
                               [](std::size_t count) { return static_cast<int>(count); });
        handles_.channel_order = kit::channel_order_code(format);
        handles_.channel_type = kit::channel_type_code(format);
        handles_.has_alpha = format.channel_count() == 4 ? 1 : 0;
        handles_.channels = static_cast<int>(format.channel_count());
        handles_.channel_size = static_cast<int>(format.channel().size);
        if (record.memory != nullptr) {
            handles_.pixels = address_of(*record.memory);
            return;
        }
        // A one-dimensional image is a plane of one row.
        const bool has_layers =
            record.kind == ImageKind::image1d_array || record.kind == ImageKind::image2d_array;
        const CUDA_ARRAY3D_DESCRIPTOR shape{
            .Width = record.extent[0],
            .Height = record.extent[1],
            .Depth = record.dimensions == 3 || has_layers ? record.extent[2] : 0,
            .Format = array_format(record.format),
            .NumChannels = static_cast<unsigned>(record.format.channel_count()),
            .Flags = CUDA_ARRAY3D_SURFACE_LDST | (has_layers ? CUDA_ARRAY3D_LAYERED : 0U)};
        context.check(context.driver.array_create(&array_, &shape), "cuArray3DCreate");
    }
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image() override {
        if (array_ == nullptr) {
            return;
        }
        const auto destroy = [&driver = context_.driver, handles = handles_, array = array_] {
            for (const CUtexObject texture : handles.textures) {
                driver.texture_destroy(texture);
            }
            driver.surface_destroy(handles.surface);
            driver.array_destroy(array);
        };
        context_.release([&] { context_.releases().free_when_idle(destroy); });
    }

    /// Not in the constructor, so that the destructor frees what was made if this throws.
    void create_handles() {
        constexpr std::array modes{CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_BORDER,
                                   CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_BORDER,
                                   CU_TR_ADDRESS_MODE_WRAP,  CU_TR_ADDRESS_MODE_MIRROR};
        const ImageFormat format = record.format;
        const bool is_integer =
            format.type >= ChannelType::int8 && format.type <= ChannelType::uint32;
        CUDA_RESOURCE_DESC resource{};
        resource.resType = CU_RESOURCE_TYPE_ARRAY;
        resource.res.array.hArray = array_;
        for (std::size_t index = 0; index < handles_.textures.size(); ++index) {
            CUDA_TEXTURE_DESC texture{};
            std::ranges::fill(texture.addressMode, modes[index / 2]);
            const bool is_linear = index % 2 == 1 && !is_integer;
            const bool has_normalised_coordinates = index >= 4;
            texture.filterMode = is_linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
            texture.flags = (has_normalised_coordinates ? CU_TRSF_NORMALIZED_COORDINATES : 0U) |
                            (is_integer ? CU_TRSF_READ_AS_INTEGER : 0U) |
                            (format.channels >= Channels::srgba ? CU_TRSF_SRGB : 0U);
            context_.check(context_.driver.texture_create(&handles_.textures[index], &resource,
                                                          &texture, nullptr),
                           "cuTexObjectCreate");
        }
        context_.check(context_.driver.surface_create(&handles_.surface, &resource),
                       "cuSurfObjectCreate");
    }

    const ImageHandles& handles() const { return handles_; }
    CUarray array() const { return array_; }

    const plugin::ImageRecord record;

private:
    const Context& context_;
    CUarray array_ = nullptr;
    ImageHandles handles_{};
};

const Image& image_of(const plugin::Image& image) { return static_cast<const Image&>(image); }

class Images final : public kit::WholeImages<Image> {
public:
    explicit Images(const Context& context) : context_(context) {}

    plugin::Status create_image(const plugin::ImageRecord& record,
                                std::unique_ptr<plugin::Image>& image) noexcept override {
        return context_.run([&] {
            auto made = std::make_unique<Image>(context_, record);
            if (record.memory == nullptr) {
                made->create_handles();
            }
            image = std::move(made);
        });
    }

private:
    plugin::Status move(plugin::Queue& queue, const plugin::BoxCopy& box) noexcept override {
        plugin::Status status = copy_box(context_, queue, box);
        return status.ok() && has_host(box) ? queue.finish() : std::move(status);
    }

    const Context& context_;
};

class MoreImages final : public plugin::MoreImages {
public:
    explicit MoreImages(const Context& context) : context_(context) {}

    plugin::Status describe(plugin::ImageLimits& limits) noexcept override {
        return plugin::guard([&] {
            const auto most = [&](CUdevice_attribute what) {
                return static_cast<std::size_t>(context_.attribute(what));
            };
            limits.max_array = {most(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH),
                                most(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT),
                                most(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS)};
            limits.max_buffer = INT32_MAX;
        });
    }

private:
    const Context& context_;
};

} // namespace

std::unique_ptr<plugin::MoreImages> make_more_images(const Context& context) {
    return std::make_unique<MoreImages>(context);
}

CUarray array_of(const plugin::Image& image) { return image_of(image).array(); }

const ImageHandles& handles_of(const plugin::Image& image) { return image_of(image).handles(); }

std::unique_ptr<plugin::Images> make_images(const Context& context) {
    return std::make_unique<Images>(context);
}

} // namespace kiln::cuda
