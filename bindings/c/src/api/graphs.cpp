#include <kiln/c/graphs.h>

#include "boundary/launch_arguments.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

using namespace kiln::c;

kiln_status kiln_graph_create(kiln_device device, kiln_graph* graph) {
    return guarded(__func__, [&] {
        output(graph, "graph");
        *graph = make<kiln_graph>(use(device, "device")->create_graph());
    });
}

kiln_status kiln_graph_launch(kiln_graph graph, kiln_kernel kernel, const kiln_range* range,
                              const kiln_argument* arguments, size_t argument_count,
                              size_t* launch) {
    return guarded(__func__, [&] {
        std::size_t unwanted = 0;
        std::size_t& number = launch != nullptr ? *launch : unwanted;
        number = 0;
        const Use used = use(graph, "graph");
        const Use launched = use(kernel, "kernel");
        const auto copies = launched->arguments(LaunchArguments(arguments, argument_count).list());
        number = used->graph.launch(launched->kernel(), range_of(range), copies);
        used->kernels.with([&](auto& kernels) { kernels[number] = *launched; });
    });
}

kiln_status kiln_graph_copy(kiln_graph graph, kiln_buffer from, kiln_buffer to) {
    return guarded(__func__, [&] {
        const Use used = use(graph, "graph");
        kiln::dynamic::copy(used->graph, *use(from, "from"), *use(to, "to"));
    });
}

kiln_status kiln_graph_fill(kiln_graph graph, kiln_buffer to, kiln_type type, const void* value) {
    return guarded(__func__, [&] {
        const Use used = use(graph, "graph");
        kiln::dynamic::fill(used->graph, *use(to, "to"), value_of(type, value, "value"));
    });
}

kiln_status kiln_graph_set_argument(kiln_graph graph, size_t launch, size_t position,
                                    const kiln_argument* argument) {
    return guarded(__func__, [&] {
        const Use used = use(graph, "graph");
        const kiln::dynamic::AnyKernel kernel = used->kernels.with([&](const auto& kernels) {
            if (!kernels.contains(launch)) {
                reject("launch", "is " + std::to_string(launch) +
                                     ", which kiln_graph_launch has not given for this graph");
            }
            return kernels.at(launch);
        });
        const LaunchArguments given(&required(argument, "argument"), 1);
        used->graph.set_argument(launch, position, kernel.argument(position, given.list().front()));
    });
}

kiln_status kiln_queue_replay(kiln_queue queue, kiln_graph graph) {
    return guarded(__func__, [&] { use(queue, "queue")->replay(use(graph, "graph")->graph); });
}
