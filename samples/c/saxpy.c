// The smallest whole program in C: it builds saxpy.cl, and computes y += a * x on a device.
#include <kiln/kiln.h>

#include <stdio.h>

int main(void) {
    float xs[] = {1, 2, 3, 4}, ys[] = {1, 1, 1, 1};
    kiln_runtime runtime = NULL;
    kiln_device device = NULL;
    kiln_program program = NULL;
    kiln_kernel saxpy = NULL;
    kiln_queue queue = NULL;
    kiln_buffer x = NULL, y = NULL;
    int failed = kiln_runtime_create(NULL, &runtime) ||
                 kiln_runtime_get_device(runtime, NULL, &device) ||
                 kiln_device_build_file(device, "saxpy.cl", NULL, &program) ||
                 kiln_program_get_kernel(program, "saxpy", &saxpy) ||
                 kiln_device_get_queue(device, &queue) ||
                 kiln_buffer_create_from(queue, KILN_FLOAT32, xs, 4, &x) ||
                 kiln_buffer_create_from(queue, KILN_FLOAT32, ys, 4, &y);

    const kiln_range range = {.dimensions = 1, .global = {4}};
    const kiln_argument arguments[] = {kiln_arg_float(2), kiln_arg_buffer(x), kiln_arg_buffer(y)};
    failed = failed || kiln_queue_launch(queue, saxpy, &range, arguments, 3) ||
             kiln_queue_download(queue, y, KILN_FLOAT32, ys, 4, NULL);
    if (failed) {
        fprintf(stderr, "%s\n", kiln_last_error_message());
    } else {
        printf("2 * x + 1: %g %g %g %g\n", ys[0], ys[1], ys[2], ys[3]);
    }

    const kiln_handle handles[] = {runtime, device, program, saxpy, queue, x, y};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; ++i) {
        kiln_release(handles[i]);
    }
    return failed;
}
