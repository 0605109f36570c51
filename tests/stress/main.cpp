// kiln-stress [SELECTOR [ROUNDS]]: many processes on one small cache that is being damaged, and
// many threads on one runtime.

#include "stress/work.hpp"
#include "support/files.hpp"

#include <iostream>

namespace stress {

void run_program(const kiln::Queue& queue, unsigned number) {
    number %= program_count;
    // The programs differ only in a header, so that a wrong entry of any kind would show.
    const auto files = std::make_shared<kiln::MemoryResolver>();
    files->set(
        "add.cl",
        "#include \"step.h\"\nkernel void add(global uint* x) { x[get_global_id(0)] += STEP; }");
    files->set("step.h", "#define STEP " + std::to_string(number + 1));
    const kiln::Kernel add = queue.device().build("add.cl", {.resolvers = {files}}).kernel("add");

    const kiln::Buffer<unsigned> values = queue.upload(std::vector(64, 100U));
    const kiln::Range range{.global = values.size(), .local = 8};
    queue.launch(add, range, values);
    const kiln::Graph graph = queue.device().create_graph();
    graph.launch(add, range, values);
    queue.replay(graph);
    if (queue.download(values) != std::vector(64, 100 + (2 * (number + 1)))) {
        throw std::runtime_error("program " + std::to_string(number) + " gave a wrong result");
    }
}

} // namespace stress

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 2 && words[0] == "--child") {
        const kiln::Queue queue = kiln::Runtime().device().queue();
        for (unsigned step = 0; step < 2; ++step) {
            stress::run_program(queue, static_cast<unsigned>(std::stoul(words[1])) + step);
        }
        return 0;
    }
    const test::Folder home;
    const test::ScopedVariable config("XDG_CONFIG_HOME", home / "config");
    const test::ScopedVariable cache("XDG_CACHE_HOME", home / "cache");
    const std::string selector = words.empty() ? "" : words[0];
    const auto rounds = static_cast<unsigned>(words.size() > 1 ? std::stoul(words[1]) : 10);
    stress::stress_processes(selector, rounds);
    stress::stress_threads(selector, rounds);
} catch (const std::exception& error) {
    std::cerr << "kiln-stress: " << error.what() << '\n';
    return 1;
}
