#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

TEST_CASE("Scalars that were packed in threes are refused for three-lane vectors", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    const kiln::Program program = device.build(kiln::Source::from_text(R"(
        kernel void points(global float3* p) { p[get_global_id(0)] += 1; }
        kernel void pixels(constant uchar3* p, local short3* scratch) {})"));
    const kiln::Kernel points = program.kernel("points");
    const kiln::Kernel pixels = program.kernel("pixels");
    const kiln::Buffer<float> twelve = queue.upload(counting<float>(12));
    const kiln::Buffer<float> nine = twelve.slice(0, 9);

    const auto check_refused = [](const std::function<void()>& call) {
        CHECK_THAT(message_from<kiln::ArgumentError>(call),
                   has("parameter 1 'p'") && has("of 9 elements") &&
                       has("A float3 takes up four floats, so 3 of them need 12"));
    };
    check_refused([&] { queue.launch(points, {.global = 3}, nine); });
    const std::array listed{kiln::Argument::buffer(kiln::type_of<float>, nine.as<std::byte>())};
    check_refused([&] { queue.launch(points, {.global = 3}, listed); });
    const kiln::Graph graph = device.create_graph();
    check_refused([&] { graph.launch(points, {.global = 3}, nine); });
    const std::size_t step = graph.launch(points, {.global = 3}, twelve);
    check_refused([&] { graph.set_argument(step, 0, nine); });

    const auto with = [&](std::size_t bytes, std::size_t shorts) {
        queue.launch(pixels, {.global = 1}, queue.allocate<std::uint8_t>(bytes),
                     kiln::local<short>(shorts));
    };
    CHECK_THROWS_WITH(with(6, 4), has("A uchar3 takes up four uchars"));
    CHECK_THROWS_WITH(with(8, 15), has("'scratch'") && has("5 of them need 20"));
    CHECK_NOTHROW(with(8, 12));
    CHECK_NOTHROW(queue.launch(points, {.global = 3}, twelve.as<kiln::Vec<float, 3>>()));
    CHECK(queue.download(twelve)[10] == 11);
}

TEST_CASE("kiln run pads the three-lane vectors that it is given", "[cli]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    const Finished finished = run_kiln(
        {"run",
         folder.write("a.cl", "kernel void k(global int3* p) { p[get_global_id(0)].z *= 10; }"),
         "k", "--device", subject.selector, "--global", "3", "p=[1,2,3,4,5,6,7,8,9]", "--print",
         "p"});
    CHECK_THAT(finished.out, has("30") && has("60") && has("90"));
}
