// An application with a CMake project of its own. Its kernel is embedded, so it runs from any
// folder. It squares 1, 2 and 3 twice, and prints their sum.
#include "square.cl.hpp"

#include <kiln/algorithms.hpp>

#include <iostream>

int main() try {
    const kiln::Device device = kiln::Runtime().device();
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<int> numbers = queue.upload(std::vector{1, 2, 3});

    // Once by the embedded file's name, and once through its wrapper.
    queue.launch(device.build("square.cl").kernel("square"), {.global = numbers.size()}, numbers);
    Square(device).square(queue, {.global = numbers.size()}, numbers);

    std::cout << kiln::algorithms::reduce(queue, numbers) << '\n';
} catch (const kiln::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
