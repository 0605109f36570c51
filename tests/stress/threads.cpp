#include "stress/work.hpp"

#include <atomic>
#include <future>
#include <iostream>

namespace stress {
namespace {

/// The core and the CUDA plugin each have a copy of the preprocessor, and both run here at once.
void preprocess_on(const kiln::Runtime& runtime, const kiln::Target& cuda, unsigned number) {
    const kiln::Source source = kiln::Source::from_text(
        "#define TWICE(x) (2 * (x))\n#if TWICE(N) == N + N\n#error right\n#endif");
    const kiln::BuildOptions options{.defines = {{"N", number}}};
    try {
        if (cuda && number % 2 == 0) {
            cuda.compile(source, options);
        } else {
            runtime.preprocess(source, options);
        }
    } catch (const kiln::CompileError& error) {
        if (error.diagnostics().front().message == "right") {
            return;
        }
        throw;
    }
    throw std::runtime_error("the preprocessor gave a wrong result");
}

kiln::Target cuda_target_of(const kiln::Runtime& runtime) try {
    return runtime.target("cuda:sm_90");
} catch (const kiln::Error&) {
    return {};
}

} // namespace

void stress_threads(const std::string& selector, unsigned rounds) {
    constexpr unsigned threads = 16;
    constexpr unsigned steps_per_round = 20;
    const kiln::Runtime runtime;
    const kiln::Target cuda = cuda_target_of(runtime);
    std::atomic<unsigned> done = 0;
    const auto work = [&](unsigned thread) {
        const kiln::Device device = runtime.device(selector);
        const kiln::Queue queue = thread % 2 == 0 ? device.queue() : device.create_queue();
        for (unsigned step = 0; step < rounds * steps_per_round; ++step, ++done) {
            run_program(queue, thread + step);
            preprocess_on(runtime, cuda, thread + step);
            if (thread == 0 && step % steps_per_round == steps_per_round / 2) {
                runtime.clear_cache();
                device.trim();
            }
        }
    };
    std::vector<std::future<void>> running;
    running.reserve(threads);
    for (unsigned thread = 0; thread < threads; ++thread) {
        running.push_back(std::async(std::launch::async, work, thread));
    }
    for (std::future<void>& one : running) {
        for (unsigned before = done; one.wait_for(patience) != std::future_status::ready;
             before = done) {
            if (done == before) {
                std::cerr << "kiln-stress: the threads have stalled\n";
                std::_Exit(1);
            }
        }
        one.get();
    }
    std::cout << threads << " threads: " << done << " right results\n";
}

} // namespace stress
