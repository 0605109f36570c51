#include <kiln/c/images.h>

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

namespace kiln::c {

static_assert(static_cast<int>(Channels::sbgra) == KILN_CHANNELS_SBGRA);
static_assert(static_cast<int>(ChannelType::float32) == KILN_CHANNEL_FLOAT32);
static_assert(static_cast<int>(ImageKind::image3d) == KILN_IMAGE_3D);

static ImageFormat format_of(kiln_channels channels, kiln_channel_type type) {
    if (channels == 0 || channels == 3) {
        reject("channels", "is " + std::to_string(channels) + ", but a pixel has 1, 2 or 4");
    }
    return {.channels = choice_of(channels, Channels::sbgra, "channels"),
            .type = choice_of(type, ChannelType::float32, "type")};
}

static const kiln_image_info* describe(Description& description, const Image& image) {
    auto& made = description.make<kiln_image_info>();
    made.dimensions = image.dimensions();
    made.width = image.width();
    made.height = image.height();
    made.depth = image.depth();
    made.layers = image.layers();
    made.size_bytes = image.size_bytes();
    made.kind = static_cast<kiln_image_kind>(image.kind());
    made.channels = static_cast<kiln_channels>(image.format().channels);
    made.channel_type = static_cast<kiln_channel_type>(image.format().type);
    return &made;
}

} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_image_create(kiln_queue queue, const size_t* extent, size_t dimensions,
                              kiln_channels channels, kiln_channel_type type, kiln_image* image) {
    return guarded(__func__, [&] {
        output(image, "image");
        *image = make<kiln_image>(
            use(queue, "queue")
                ->create_image(extent_of(extent, dimensions, "extent"), format_of(channels, type)));
    });
}

kiln_status kiln_image_create_array(kiln_queue queue, const size_t* extent, size_t dimensions,
                                    size_t layers, kiln_channels channels, kiln_channel_type type,
                                    kiln_image* image) {
    return guarded(__func__, [&] {
        output(image, "image");
        *image = make<kiln_image>(use(queue, "queue")
                                      ->create_image_array(extent_of(extent, dimensions, "extent"),
                                                           layers, format_of(channels, type)));
    });
}

kiln_status kiln_image_from_buffer(kiln_queue queue, kiln_buffer buffer, kiln_channels channels,
                                   kiln_channel_type type, kiln_image* image) {
    return guarded(__func__, [&] {
        output(image, "image");
        const Use used = use(queue, "queue");
        *image = make<kiln_image>(
            kiln::dynamic::create_image(*used, *use(buffer, "buffer"), format_of(channels, type)));
    });
}

kiln_status kiln_image_get_info(kiln_image image, const kiln_image_info** info) {
    return guarded(__func__, [&] {
        output(info, "info");
        *info = use(image, "image").described();
    });
}
