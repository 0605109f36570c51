// Heat spreads over a plate whose edges let none out. A rank holds some of its rows, and `halos`
// has the row above them and then the row below.

// Sets the initial heat: some discs and a bar. `across` and `down` are a cell's position in percent
// of the whole plate, so the picture doesn't depend on the number of ranks.
kernel void ignite(global float* field, int width, int height, int first_row) {
    const int x = get_global_id(0);
    const int row = get_global_id(1);
    const int across = (long)x * 100 / width;
    const int down = (long)(first_row + row) * 100 / height;
    const int2 to_disc = (int2)(across % 25 - 12, down - 25 - across / 25 * 5);
    const bool is_hot = to_disc.x * to_disc.x + to_disc.y * to_disc.y < 20 + across ||
                        (down >= 72 && down < 78 && across >= 15);
    field[(long)row * width + x] = is_hot ? 1 : 0;
}

// The mean of a cell and its four neighbours. `ends` says whether the plate ends above these rows,
// and below them.
float next_value(global const float* field, global const float* halos, int width, int rows,
                 int2 ends, int x, int row) {
    global const float* const cell = field + (long)row * width + x;
    const float left = x > 0 ? cell[-1] : *cell;
    const float right = x < width - 1 ? cell[1] : *cell;
    const float above = row > 0 ? cell[-width] : ends.x ? *cell : halos[x];
    const float below = row < rows - 1 ? cell[width] : ends.y ? *cell : halos[width + x];
    return (*cell + left + right + above + below) * 0.2f;
}

kernel void spread(global const float* field, global const float* halos, int width, int rows,
                   int2 ends, global float* next) {
    const int x = get_global_id(0);
    const int row = get_global_id(1);
    next[(long)row * width + x] = next_value(field, halos, width, rows, ends, x, row);
}

// Like `spread`, but only for the first and the last row, which the neighbouring ranks need.
kernel void spread_edges(global const float* field, global const float* halos, int width, int rows,
                         int2 ends, global float* edges) {
    const int x = get_global_id(0);
    edges[x] = next_value(field, halos, width, rows, ends, x, 0);
    edges[width + x] = next_value(field, halos, width, rows, ends, x, rows - 1);
}
