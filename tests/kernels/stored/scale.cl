#include "scale.h"

kernel void scale(global int* numbers, int more) {
    numbers[get_global_id(0)] = SCALED(numbers[get_global_id(0)]) + more;
}
