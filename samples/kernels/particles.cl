// Soft discs of diameter 1 in a box of square cells of side 1, so that a disc only touches those in
// the nine cells around it. A particle has its position in xy, and its velocity in zw.
//
// The particles are sorted by cell, row after row, and those of cell c are from starts[c] up to
// starts[c + 1]. So three neighbouring cells of a row are one range.

// The range of the particles near `point` that are `dy` rows above it.
int2 range_near(global const int* starts, int2 box, float2 point, int dy) {
    const int2 cell = clamp(convert_int2(point), (int2)0, box - 1);
    const int row = cell.y + dy;
    if (row < 0 || row >= box.y) {
        return 0;
    }
    return (int2)(starts[row * box.x + max(cell.x - 1, 0)],
                  starts[row * box.x + min(cell.x + 2, box.x)]);
}

// One step in time: discs that overlap push each other apart, and the walls push them back in.
kernel void move(global const float4* sorted, global const int* starts, int2 box, float gravity,
                 global float4* moved) {
    const float stiffness = 0.25f;
    const float damping = 0.05f;
    const float4 own = sorted[get_global_id(0)];
    const float2 inside = clamp(own.xy, (float2)0.5f, convert_float2(box) - 0.5f);
    float2 force = stiffness * (inside - own.xy) - (float2)(0, gravity);
    for (int dy = -1; dy <= 1; ++dy) {
        const int2 range = range_near(starts, box, own.xy, dy);
        for (int index = range.x; index < range.y; ++index) {
            const float4 apart = own - sorted[index];
            const float square = dot(apart.xy, apart.xy);
            if (square > 0 && square < 1) {
                const float distance = sqrt(square);
                const float2 away = apart.xy / distance;
                force += (stiffness * (1 - distance) - damping * dot(apart.zw, away)) * away;
            }
        }
    }
    const float2 velocity = own.zw + force;
    moved[get_global_id(0)] = (float4)(own.xy + velocity, velocity);
}

// Gives each pixel the colour of a disc that covers it: blue at rest, and white at `fast`.
kernel void paint(global const float4* sorted, global const int* starts, int2 box, float fast,
                  global uchar4* pixels) {
    const int width = get_global_size(0);
    const float zoom = (float)width / box.x;
    const float2 point =
        (float2)(get_global_id(0) + 0.5f, get_global_size(1) - get_global_id(1) - 0.5f) / zoom;
    float3 colour = (float3)(16, 18, 28);
    for (int dy = -1; dy <= 1; ++dy) {
        const int2 range = range_near(starts, box, point, dy);
        for (int index = range.x; index < range.y; ++index) {
            const float4 disc = sorted[index];
            const float2 apart = point - disc.xy;
            if (dot(apart, apart) < 0.3f) {
                colour = mix((float3)(20, 90, 200), (float3)255, min(length(disc.zw) / fast, 1.0f));
            }
        }
    }
    pixels[get_global_id(1) * width + get_global_id(0)] = (uchar4)(convert_uchar3(colour), 255);
}
