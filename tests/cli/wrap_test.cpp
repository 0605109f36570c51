#include "all-types.cl.hpp"
#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;
using wrapped::inner::AllTypes;

namespace {

template <class... Arguments>
constexpr bool operator_takes = requires(const AllTypes& kernels, Arguments... arguments) {
    kernels.operator_({}, {}, arguments...);
};

template <class Kind, class Out>
constexpr bool measure_takes = requires(const AllTypes& kernels, Kind kind, Out out) {
    kernels.measure({}, {}, {}, nullptr, AllTypes::LEFT, kind, out);
};

} // namespace

TEST_CASE("A wrapper's structs and enums are read on the device as the host wrote them",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    AllTypes::Mixed mixed{};
    mixed.place = {1, 2, 300};
    mixed.grid[1][2] = 20;
    mixed.either.bytes = {0, 1, 0, 0};
    mixed.side = AllTypes::LEFT;
    mixed.far = 7;
    const auto packed = queue.upload(std::array<AllTypes::measure_, 2>{{{1, 2.5}, {3, 4.5}}});
    const auto out = queue.allocate<double>(4);

    AllTypes(subject.device())
        .measure(queue, {.global = 1}, mixed, packed, AllTypes::RIGHT, AllTypes::delete_, out);
    CHECK(queue.download(out) == std::vector<double>{321, -7, 13.5, 11});

    const AllTypes other(subject.device(), {.defines = {{"FACTOR", 2}}});
    other.measure(queue, {.global = 1}, mixed, packed, AllTypes::LEFT, AllTypes::new_, out);
    CHECK(queue.download(out) == std::vector<double>{321, -7, 9, -10});

    const auto product = queue.allocate<float>(1);
    other.operator_(queue, {.global = 1}, std::size_t{6}, 0.5, kiln::local<float>(1), product);
    CHECK(queue.download(product).front() == 3);
    CHECK_THAT(message_from<kiln::ArgumentError>([&] {
                   other.operator_(queue, {.global = 1}, INT64_MAX, 1, kiln::local<float>(1),
                                   product);
               }),
               has("'queue'"));
}

TEST_CASE("A wrong argument to a wrapper doesn't compile", "[core]") {
    using Local = kiln::LocalMemory<float>;
    using Bytes = kiln::Buffer<char>;
    STATIC_REQUIRE(operator_takes<int, float, Local, Bytes>);
    STATIC_REQUIRE(!operator_takes<double, float, Local, Bytes>);
    STATIC_REQUIRE(!operator_takes<int, float, kiln::LocalMemory<int>, Bytes>);
    STATIC_REQUIRE(!operator_takes<int, float, Local, float*>);
    STATIC_REQUIRE(!operator_takes<int, float, Local>);
    STATIC_REQUIRE(measure_takes<AllTypes::class_, kiln::Buffer<kiln::Vec<double, 2>>>);
    STATIC_REQUIRE(!measure_takes<AllTypes::class_, kiln::Buffer<float>>);
    STATIC_REQUIRE(!measure_takes<AllTypes::Side, kiln::Buffer<double>>);
}

TEST_CASE("kiln wrap needs no backend, and leaves its output alone if it fails", "[cli]") {
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    folder.write("none.json", R"({"backends": []})");
    folder.write("inc/n.h", "typedef uchar Number;");
    folder.write("3d blur.cl",
                 "#include <n.h>\nkernel void k(Number n, read_only image2d_t in, sampler_t s) {}");
    CHECK(run_kiln({"wrap", "3d blur.cl", "-Iinc", "-o", "out.hpp", "--depfile", "out.d",
                    "--config", "none.json"})
              .status == 0);
    const std::string header = read_file("out.hpp");
    CHECK_THAT(header, has("class Program3dBlur {") && has("Number<std::uint8_t> n,") &&
                           has("const kiln::Image& in,") && has("typedef uchar Number;"));
    CHECK_THAT(read_file("out.d"), has("out.hpp:") && has("3d\\ blur.cl") && has("inc/n.h"));

    const auto failure = [](Words words) {
        words.insert(words.begin(), "wrap");
        const Finished finished = run_kiln(words);
        return "status " + std::to_string(finished.status) + ": " + finished.err;
    };
    CHECK_THAT(failure({"3d blur.cl", "-o", "out.hpp"}),
               has("status 1: 3d blur.cl:1") && has("'n.h' was not found"));
    CHECK_THAT(
        failure({folder.write("a.cl", "kernel void k(Unknown x) {}\nkernel void j(int x) {}"), "-o",
                 "out.hpp"}),
        has("status 1: ") && has("a.cl:1: error"));
    CHECK_THAT(failure({folder.write("b.cl", "int f(void) { return 1; }"), "-o", "out.hpp"}),
               has("status 1: ") && has("no kernel"));
    CHECK_THAT(failure({folder.write("c.cu", ""), "-o", "out.hpp", "--config", "none.json"}),
               has("status 1: ") && has("needs the host backend"));
    CHECK_THAT(failure({"3d blur.cl", "-Iinc", "--instantiate", "k<1>"}),
               has("status 2: ") && has("is for CUDA C++"));
    CHECK_THAT(failure({"3d blur.cl", "-Iinc", "--namespace", "a::int"}),
               has("status 2: ") && has("'int'"));
    CHECK_THAT(failure({"3d blur.cl", "-Iinc", "-o", "inc/n.h"}),
               has("status 2: ") && has("would replace the source"));
    CHECK(read_file("out.hpp") == header);
}
