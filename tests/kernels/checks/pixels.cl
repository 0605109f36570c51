kernel void shift(read_only image2d_t from, write_only image2d_t to, int2 read, int2 written) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at + written, read_imagef(from, at + read));
}
