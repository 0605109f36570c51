// Images, on the texture and surface hardware.

//: Image Vec2 Vec4
template <class T> using Vec2 = Vec<T, 0, 1>;
template <class T> using Vec4 = Vec<T, 0, 1, 2, 3>;

// A CUDA texture has its sampler built in, so an image comes with one texture for each way of
// sampling it; see ImageHandles on the host.
template <int dimensions> struct Image {
    struct Textures {
        ulong nearest, linear;
    };
    Textures edge, border, normalized_edge, normalized_border, repeat, mirror;
    ulong surface;
    int width, height, depth;
    int channel_order, channel_type;
    int has_alpha;
};

//: get_image_width get_image_height get_image_depth get_image_dim
template <int D> __device__ int get_image_width(const Image<D>& image) { return image.width; }
template <int D> __device__ int get_image_height(const Image<D>& image) { return image.height; }
__device__ inline int get_image_depth(const Image<3>& image) { return image.depth; }
__device__ inline Vec2<int> get_image_dim(const Image<2>& image) {
    return {image.width, image.height};
}
__device__ inline Vec4<int> get_image_dim(const Image<3>& image) {
    return {image.width, image.height, image.depth, 0};
}

//: get_image_channel_order get_image_channel_data_type
template <int D> __device__ int get_image_channel_order(const Image<D>& image) {
    return image.channel_order;
}
template <int D> __device__ int get_image_channel_data_type(const Image<D>& image) {
    return image.channel_type;
}

//: read_imagef read_imagei read_imageui
// The bits of a sampler.
constexpr uint normalized_bit = 1, addressing_bits = 14, linear_bit = 32;
constexpr uint address_border = 4, address_repeat = 6, address_mirror = 8;

// The texture's format decides what the bits mean, whatever type is asked for here.
__device__ inline ::float4 fetch(ulong texture, Vec2<float> at) {
    return tex2D<::float4>(texture, at.s[0], at.s[1]);
}
__device__ inline ::float4 fetch(ulong texture, Vec4<float> at) {
    return tex3D<::float4>(texture, at.s[0], at.s[1], at.s[2]);
}

template <class T, int D, int... I>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, uint sampler, Vec<float, I...> at) {
    const auto filtered = [&](typename Image<D>::Textures textures) {
        return (sampler & linear_bit) != 0 ? textures.linear : textures.nearest;
    };
    const uint addressing = sampler & addressing_bits;
    ulong texture = filtered(image.edge);
    texture = addressing == address_border ? filtered(image.border) : texture;
    ulong normalized = filtered(image.normalized_edge);
    normalized = addressing == address_border ? filtered(image.normalized_border) : normalized;
    normalized = addressing == address_repeat ? filtered(image.repeat) : normalized;
    normalized = addressing == address_mirror ? filtered(image.mirror) : normalized;
    auto pixel = as<Vec4<T>>(fetch((sampler & normalized_bit) != 0 ? normalized : texture, at));
    pixel.s[3] = image.has_alpha ? pixel.s[3] : T(1);
    return pixel;
}
template <class T, int D, int... I>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, uint sampler, Vec<int, I...> at) {
    const bool has_border = (sampler & addressing_bits) == address_border;
    return sample<T>(image, has_border ? address_border : 0, Vec<float, I...>{float(at.s[I])...});
}
template <class T, int D, class At>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, At at) {
    return sample<T>(image, 0, at);
}
template <class... All> __device__ __forceinline__ auto read_imagef(All... given) {
    return sample<float>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imagei(All... given) {
    return sample<int>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imageui(All... given) {
    return sample<uint>(given...);
}

//: write_imagef write_imagei write_imageui
// The hardware converts to the surface's format, and drops what is out of range.
__device__ inline void store_pixel(ulong surface, Vec2<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};"
                 :
                 : "l"(surface), "r"(at.s[0]), "r"(at.s[1]), "r"(pixel.s[0]), "r"(pixel.s[1]),
                   "r"(pixel.s[2]), "r"(pixel.s[3]));
}
__device__ inline void store_pixel(ulong surface, Vec4<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.3d.v4.b32.zero [%0, {%1, %2, %3, %3}], {%4, %5, %6, %7};"
                 :
                 : "l"(surface), "r"(at.s[0]), "r"(at.s[1]), "r"(at.s[2]), "r"(pixel.s[0]),
                   "r"(pixel.s[1]), "r"(pixel.s[2]), "r"(pixel.s[3]));
}
template <int D, class At>
__device__ void write_imagef(const Image<D>& image, At at, Vec4<float> pixel) {
    store_pixel(image.surface, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imagei(const Image<D>& image, At at, Vec4<int> pixel) {
    store_pixel(image.surface, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imageui(const Image<D>& image, At at, Vec4<uint> pixel) {
    store_pixel(image.surface, at, pixel);
}
