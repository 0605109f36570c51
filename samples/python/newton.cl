// Colours each point by the root of z^3 = 1 to which Newton's method takes it, and darker the
// longer that takes.
typedef struct {
    float2 corner;
    float pixel_size;
    int steps;
} View;

float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

kernel void newton(View view, global uchar* pixels) {
    const float2 pixel = (float2)(get_global_id(0), get_global_id(1)) + 0.5f;
    float2 z = view.corner + view.pixel_size * pixel;
    int taken = 0;
    for (float2 change = 1; taken < view.steps && length(change) > 1e-3f; ++taken) {
        const float2 square = times(z, z);
        const float2 inverse = (float2)(square.x, -square.y) / dot(square, square);
        change = (z - inverse) / 3;
        z -= change;
    }
    const float3 root = (float3)(z.x > 0, z.x < 0 && z.y > 0, z.x < 0 && z.y < 0);
    const float3 colour = (0.25f + 0.75f * root) * 255 * exp(-0.06f * taken);
    vstore3(convert_uchar3_sat(colour), get_global_id(1) * get_global_size(0) + get_global_id(0),
            pixels);
}
