#pragma once

typedef enum { LEFT = -1, RIGHT = 1 } Side;
enum class { new, delete };

typedef struct {
    char tag;
    float3 place;
    short grid[2][3];
    Side side;
    union {
        int whole;
        uchar4 bytes;
    } either;
    int far __attribute__((aligned(64)));
} Mixed;

struct __attribute__((packed)) measure {
    uchar first;
    double second;
};
