// The smallest whole program: it builds kernels/saxpy.cl, and computes y += a * x on a device.
#include <kiln/kiln.hpp>

#include <iostream>
#include <vector>

int main() try {
    const kiln::Runtime runtime;
    const kiln::Device device = runtime.device();
    const kiln::Kernel saxpy = device.build("saxpy").kernel("saxpy");

    const kiln::Queue queue = device.queue();
    const kiln::Buffer<float> x = queue.upload(std::vector<float>{1, 2, 3, 4});
    const kiln::Buffer<float> y = queue.allocate<float>(x.size());
    queue.fill(y, 1.0f);
    queue.launch(saxpy, {.global = x.size()}, 2.0f, x, y);

    std::cout << "2 * x + 1 on " << device.name() << ':';
    for (const float value : queue.download(y)) {
        std::cout << ' ' << value;
    }
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
