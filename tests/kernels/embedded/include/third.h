#define THIRD 3
