// Reading images, by the formulas of OpenCL's specification.
#pragma once

#include "images/formats.cuh"
#include "target/image.cuh"

__attribute__((noinline, pure)) static Vec4<uint> decode_apart(const char* pixel,
                                                               PixelFormat format) {
    return decode(pixel, format);
}

// A pixel, with coordinates inside the image. Of a plain one it reads four channels whatever the
// format has, for which the plugin leaves room at the end, and then masks out those too many.
template <class T> Vec4<T> pixel_at(const ImageData& image, int x, int y, int z, bool keep) {
    Vec4<uint> bits;
    if (is_plain(image)) {
        const int first = ((z * image.height + y) * image.width + x) * image.channels;
        bits = Vec4<uint>::make([&](int at) { return ((const uint*)image.pixels + at)[first]; });
    } else {
        bits = decode_apart(image.pixel(x, y, z), format_of(image));
    }
    return Vec4<T>::make([&](int at) {
        const uint missing = at == 3 ? as<uint>(T(1)) & ~image.mask_of(at) : 0;
        return as<T>((bits.s[at] & image.mask_of(at) & -uint(keep)) | missing);
    });
}

inline int inside(int at, int size) { return ::min(::max(at, 0), size - 1); }

// A pixel anywhere: outside the image that is the nearest one, or else the border's colour.
template <class T, Shape shape>
Vec4<T> pixel_near(const ImageData& image, uint sampler, int x, int y, int z) {
    const int own_x = inside(x, image.width);
    const int own_y = inside(y, image.height);
    const int own_z = shape != plane ? inside(z, image.depth) : 0;
    const bool is_border = (sampler & addressing_bits) == address_border &&
                           ((own_x != x) | (own_y != y) | (own_z != z));
    return pixel_at<T>(image, own_x, own_y, own_z, !is_border);
}

// A coordinate in pixels, after repeating or mirroring. It stays close enough to fit an int.
inline float in_pixels(float at, int size, uint sampler) {
    if ((sampler & normalized_bit) != 0) {
        const uint addressing = sampler & addressing_bits;
        if (addressing == address_repeat) {
            at -= ::floorf(at);
        } else if (addressing == address_mirror) {
            at = ::fabsf(at - 2 * ::rintf(0.5f * at));
        }
        at *= float(size);
    }
    at = at > -2.0f ? at : -2.0f;
    return at < 0x1p30f ? at : 0x1p30f;
}

// For a coordinate that is at most one pixel outside the image.
inline int wrapped(int at, int size, uint sampler) {
    const bool repeats = (sampler & addressing_bits) == address_repeat;
    return !repeats ? at : at < 0 ? at + size : at >= size ? at - size : at;
}

// The two pixels around a coordinate, and how far it is from the first to the second.
struct Between {
    int low, high;
    float share;
};
inline Between between(float at, int size, uint sampler) {
    const float from_centre = in_pixels(at, size, sampler) - 0.5f;
    const float low = ::floorf(from_centre);
    return {wrapped(int(low), size, sampler), wrapped(int(low) + 1, size, sampler),
            from_centre - low};
}

template <Shape shape>
Vec4<float> interpolate(const ImageData& image, uint sampler, Vec4<float> at) {
    const auto blend = [](Between axis, const auto& pixel) {
        return pixel(axis.low) * Vec4<float>::splat(1 - axis.share) +
               pixel(axis.high) * Vec4<float>::splat(axis.share);
    };
    const Between across = between(at.s[0], image.width, sampler);
    const Between down = between(at.s[1], image.height, sampler);
    const auto in_layer = [&](int z) {
        return blend(down, [&](int y) {
            return blend(across,
                         [&](int x) { return pixel_near<float, shape>(image, sampler, x, y, z); });
        });
    };
    if constexpr (shape == volume) {
        return blend(between(at.s[2], image.depth, sampler), in_layer);
    } else {
        return in_layer(int(at.s[2]));
    }
}

template <class T, Shape shape>
Vec4<T> sample(const ImageData& image, uint sampler, Vec4<float> at) {
    if constexpr (is_real<T>) {
        if ((sampler & linear_bit) != 0) {
            return interpolate<shape>(image, sampler, at);
        }
    }
    const auto nearest = [&](int axis, int size) {
        return wrapped(int(::floorf(in_pixels(at.s[axis], size, sampler))), size, sampler);
    };
    return pixel_near<T, shape>(image, sampler, nearest(0, image.width), nearest(1, image.height),
                                shape == volume ? nearest(2, image.depth) : int(at.s[2]));
}
template <class T, Shape shape> Vec4<T> sample(const ImageData& image, uint sampler, Vec4<int> at) {
    return pixel_near<T, shape>(image, sampler, at.s[0], at.s[1], at.s[2]);
}

template <class T, Shape shape> Vec4<T> load_written(const ImageData& image, Vec4<int> at) {
    return sample<T, shape>(image, 0, at);
}
template <class T> Vec4<T> load_from_buffer(const ImageData& image, int x) {
    return sample<T, plane>(image, 0, Vec4<int>{x});
}
