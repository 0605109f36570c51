typedef struct {
    float2 place;
    int hits;
} Ball;

kernel void bounce(global Ball* balls) {
    balls[get_global_id(0)].place += 0.5f;
    balls[get_global_id(0)].hits += 1;
}
