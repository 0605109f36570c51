#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define HERE (int2)(get_global_id(0), get_global_id(1))
#define INDEX (get_global_id(1) * get_global_size(0) + get_global_id(0))

// `kind` is 0 for floats, 1 for signed and 2 for unsigned integers.
kernel void read_pixels(read_only image2d_t image, int kind, global double4* out) {
    if (kind == 0) {
        out[INDEX] = convert_double4(read_imagef(image, HERE));
    } else if (kind == 1) {
        out[INDEX] = convert_double4(read_imagei(image, HERE));
    } else {
        out[INDEX] = convert_double4(read_imageui(image, HERE));
    }
}

kernel void write_pixels(write_only image2d_t image, int kind, global const double4* in) {
    if (kind == 0) {
        write_imagef(image, HERE, convert_float4(in[INDEX]));
    } else if (kind == 1) {
        write_imagei(image, HERE, convert_int4_sat(in[INDEX]));
    } else {
        write_imageui(image, HERE, convert_uint4_sat(in[INDEX]));
    }
}

kernel void sample_plane(image2d_t image, sampler_t sampler, global float4* points) {
    points[get_global_id(0)] = read_imagef(image, sampler, points[get_global_id(0)].xy);
}

kernel void sample_volume(image3d_t image, sampler_t sampler, global float4* points) {
    points[get_global_id(0)] = read_imagef(image, sampler, points[get_global_id(0)]);
}

constant sampler_t with_border =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 next_slice(image3d_t image, sampler_t sampler, int4 at) {
    return read_imagef(image, sampler, at + (int4)(0, 0, 1, 0));
}

kernel void shift_volume(image3d_t from, write_only image3d_t to, global int4* facts) {
    const int4 at = (int4)(HERE, get_global_id(2), 0);
    write_imagef(to, at, next_slice(from, with_border, at));
    facts[0] = get_image_dim(from);
    facts[1] = (int4)(get_image_depth(to), get_image_channel_order(to) == CLK_RGBA,
                      get_image_channel_data_type(to) == CLK_FLOAT, get_image_width(to));
}
