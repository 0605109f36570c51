// One buffer goes from a Kiln kernel to cuBLAS and back, on one stream and with no copy.

#include <kiln/cuda.hpp>
#include <kiln/kiln.hpp>

#include <cublas_v2.h>
#include <dlfcn.h>

#include <iostream>

namespace {

// A program would usually link cuBLAS. Opened like this, the sample starts on any machine.
template <class Function> Function* find(const char* name) {
    static void* const library =
        ::dlopen(("libcublas.so." + std::to_string(CUBLAS_VER_MAJOR)).c_str(), RTLD_NOW);
    void* const symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error("cuBLAS " + std::to_string(CUBLAS_VER_MAJOR) + " was not found");
    }
    return reinterpret_cast<Function*>(symbol);
}

void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        throw std::runtime_error("cuBLAS gave the error " + std::to_string(status));
    }
}

} // namespace

int main() try {
    const kiln::Device device = kiln::Runtime().device("cuda:0");
    const kiln::Kernel saxpy = device.build("saxpy.cl").kernel("saxpy");
    const kiln::Queue queue = device.queue();

    // cuBLAS works on the CUDA runtime's current device, which is the first unless a program sets
    // it.
    cublasHandle_t handle = nullptr;
    check(find<decltype(cublasCreate_v2)>("cublasCreate_v2")(&handle));
    const std::shared_ptr<cublasContext> owner(
        handle, find<decltype(cublasDestroy_v2)>("cublasDestroy_v2"));
    const auto set_stream = find<decltype(cublasSetStream_v2)>("cublasSetStream_v2");
    const auto scale = find<decltype(cublasSscal_v2)>("cublasSscal_v2");

    const kiln::Buffer<float> x = queue.upload(std::vector<float>{1, 2, 3, 4});
    const kiln::Buffer<float> y = queue.upload(std::vector<float>(x.size(), 1));
    const float ten = 10;
    check(set_stream(handle, kiln::cuda::stream(queue)));
    queue.launch(saxpy, {.global = x.size()}, 2.0f, x, y);
    check(scale(handle, static_cast<int>(y.size()), &ten, kiln::cuda::pointer(y), 1));
    queue.launch(saxpy, {.global = x.size()}, 1.0f, x, y);

    std::cout << "10 * (2 * x + 1) + x on " << device.name() << ':';
    for (const float value : queue.download(y)) {
        std::cout << ' ' << value;
    }
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
