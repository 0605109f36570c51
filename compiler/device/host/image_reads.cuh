// Reading images, by the formulas of OpenCL's specification.
#pragma once

#include "images/sampler.cuh"
#include "target/image.cuh"
#include "types/traits.cuh"

template <class Stored, class Decode>
Vec4<uint> decode_channels(const char* pixel, const Decode& decode) {
    return Vec4<uint>::make([&](int at) { return as<uint>(decode(((const Stored*)pixel)[at])); });
}

// The bits of four channels, as floats or as ints.
__attribute__((noinline, pure)) static Vec4<uint> widen_channels(const char* pixel, int type) {
    const auto same = [](int value) { return value; };
    const auto over = [](float highest) {
        return [=](float value) { return ::fmaxf(value / highest, -1.0f); };
    };
    switch (type) {
    case snorm8:
        return decode_channels<signed char>(pixel, over(127));
    case snorm16:
        return decode_channels<short>(pixel, over(32767));
    case unorm8:
        return decode_channels<uchar>(pixel, over(255));
    case unorm16:
        return decode_channels<ushort>(pixel, over(65535));
    case sint8:
        return decode_channels<signed char>(pixel, same);
    case sint16:
        return decode_channels<short>(pixel, same);
    case uint8:
        return decode_channels<uchar>(pixel, same);
    case uint16:
        return decode_channels<ushort>(pixel, same);
    case float16:
        return decode_channels<ushort>(pixel, kiln_host::half_to_float);
    default:
        return decode_channels<int>(pixel, same);
    }
}

// A pixel, with coordinates inside the image. It reads four channels whatever the format has, for
// which the plugin leaves room at the end, and then masks out those too many.
template <class T, int D> Vec4<T> pixel_at(const Image<D>& image, int x, int y, int z, bool keep) {
    Vec4<uint> bits;
    if (is_plain(image)) {
        const int first = ((z * image.height + y) * image.width + x) * image.channels;
        bits = Vec4<uint>::make([&](int at) { return ((const uint*)image.pixels + at)[first]; });
    } else {
        bits = widen_channels(image.pixel(x, y, z), image.channel_type);
    }
    return Vec4<T>::make([&](int at) {
        const uint missing = at == 3 ? as<uint>(T(1)) & ~image.mask_of(at) : 0;
        return as<T>((bits.s[at] & image.mask_of(at) & -uint(keep)) | missing);
    });
}

inline int inside(int at, int size) { return ::min(::max(at, 0), size - 1); }

// A pixel anywhere: outside the image that is the nearest one, or else the border's colour.
template <class T, int D>
Vec4<T> pixel_near(const Image<D>& image, uint sampler, int x, int y, int z) {
    const int own_x = inside(x, image.width);
    const int own_y = inside(y, image.height);
    const int own_z = D == 3 ? inside(z, image.depth) : 0;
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

template <int D, int... I>
Vec4<float> interpolate(const Image<D>& image, uint sampler, Vec<float, I...> at) {
    const auto blend = [](Between axis, const auto& pixel) {
        return pixel(axis.low) * Vec4<float>::splat(1 - axis.share) +
               pixel(axis.high) * Vec4<float>::splat(axis.share);
    };
    const Between across = between(at.s[0], image.width, sampler);
    const Between down = between(at.s[1], image.height, sampler);
    const auto in_layer = [&](int z) {
        return blend(down, [&](int y) {
            return blend(across, [&](int x) { return pixel_near<float>(image, sampler, x, y, z); });
        });
    };
    if constexpr (D == 3) {
        return blend(between(at.s[2], image.depth, sampler), in_layer);
    } else {
        return in_layer(0);
    }
}

template <class T, int D, int... I>
Vec4<T> sample(const Image<D>& image, uint sampler, Vec<float, I...> at) {
    if constexpr (is_real<T>) {
        if ((sampler & linear_bit) != 0) {
            return interpolate(image, sampler, at);
        }
    }
    const auto nearest = [&](int axis, int size) {
        return wrapped(int(::floorf(in_pixels(at.s[axis], size, sampler))), size, sampler);
    };
    return pixel_near<T>(image, sampler, nearest(0, image.width), nearest(1, image.height),
                         D == 3 ? nearest(D - 1, image.depth) : 0);
}
template <class T, int D, int... I>
Vec4<T> sample(const Image<D>& image, uint sampler, Vec<int, I...> at) {
    return pixel_near<T>(image, sampler, at.s[0], at.s[1], D == 3 ? at.s[D - 1] : 0);
}
