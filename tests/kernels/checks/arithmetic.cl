#include "cases.h"

// clang-format off
CASE(division) {
    out[id] = n / (id + WRONG(-5, 5)); // finds: divides an integer by zero | (5, 0, 0) // oclgrind: has no such check
}
CASE(remainder_in_place) {
    ulong x = n;
    x %= id / 2 + WRONG(0, 1); // finds: by zero | (0, 0, 0), and in 1 other // oclgrind: has no such check
    out[id] = x + (int)isinf(1.0f / (id - 3));
}
CASE(one_lane) {
    out[id] = ((short4)(1000) / (short4)(1, 2, id + WRONG(-127, 1), 4)).z; // finds: by zero | (127, 0, 0) // oclgrind: has no such check
}
