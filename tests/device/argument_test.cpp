#include "support/devices.hpp"

#include <array>

using namespace test;

namespace {

struct Item {
    char tag;
    double weight;
    std::array<short, 3> counts;
};

using Float4 = kiln::Vec<float, 4>;

/// The arguments of `scalars` after its buffer, all zero but for one.
std::vector<kiln::Argument> scalars_with(const kiln::Buffer<double>& out, std::size_t index,
                                         const kiln::Argument& value) {
    std::vector<kiln::Argument> arguments(10, 0);
    arguments.front() = out;
    arguments.at(index) = value;
    return arguments;
}

} // namespace

TEST_CASE("A program lists its kernels and their parameters", "[device]") {
    FOR_EACH(compilers());
    const kiln::BuildReport report = subject.target().compile("arguments" + subject.extension);
    REQUIRE(report.kernels.size() == 3);
    const auto found = std::ranges::find(report.kernels, "aggregates", &kiln::Signature::name);
    REQUIRE(found != report.kernels.end());
    CHECK(found->file == "arguments" + subject.extension);

    const std::vector<kiln::Parameter>& parameters = found->parameters;
    REQUIRE(parameters.size() == 5);
    CHECK(parameters[2].name == "v");
    CHECK(parameters[2].type == "float4");
    CHECK(parameters[2].element == kiln::type_of<Float4>);
    CHECK(parameters[3].element == kiln::type_of<Item>);
    CHECK(parameters[4].type == (subject.is_cuda_cpp() ? "const Item*" : "global const Item*"));
    CHECK(parameters[4].kind == kiln::ParameterKind::buffer);
    CHECK(parameters[4].read_only);
    CHECK(parameters[4].alignment == alignof(Item));
}

TEST_CASE("An unknown kernel is an error that names the ones there are", "[device]") {
    FOR_EACH(subjects());
    const auto error = error_from<kiln::ArgumentError>([&] { subject.kernel("basic", "saxby"); });
    CHECK(error.code() == kiln::ErrorCode::unknown_kernel);
    CHECK_THAT(error.what(), has("visit") && has("slow") && has("did you mean 'saxpy'?"));
}

TEST_CASE("Numbers convert to their parameters' types", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<double> out = queue.allocate<double>(9);
    enum class Small : std::uint8_t { seven = 7 };
    queue.launch(subject.kernel("arguments", "scalars"), {.global = 1}, out, -128, 255LL,
                 Small::seven, true, std::size_t{4'294'967'295}, std::int8_t{-3}, 1ULL << 63U, 0.1,
                 16'777'217);
    CHECK(queue.download(out) == std::vector<double>{-128, 255, 7, 1, 4'294'967'295, -3, 0x1p63,
                                                     double{0.1f}, 16'777'217});
}

TEST_CASE("A number that its parameter can't hold exactly is refused", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = subject.kernel("arguments", "scalars");
    const kiln::Buffer<double> out = queue.allocate<double>(9);
    const auto refusal = [&](std::size_t index, const kiln::Argument& value) {
        return message_from<kiln::ArgumentError>(
            [&] { queue.launch(kernel, {.global = 1}, scalars_with(out, index, value)); });
    };
    CHECK_THAT(refusal(1, 128), has("kernel 'scalars' (arguments") &&
                                    has("parameter 2 'c' is 'char', but got int 128"));
    CHECK_THAT(refusal(2, -1), has("'uc'"));
    CHECK_THAT(refusal(4, 2'147'483'648U), has("'i'"));
    CHECK_THAT(refusal(4, 2.0f), has("'i' is 'int', but got float 2"));
    CHECK_THAT(refusal(5, -1), has("'u'"));
    CHECK_THAT(refusal(6, UINT64_MAX), has("'l'"));
    CHECK_THAT(refusal(8, 16'777'217), has("'f' is 'float'") && has("exactly"));
    CHECK_THAT(refusal(8, kiln::half(1)), has("got half"));
    CHECK_THAT(refusal(9, UINT64_MAX), has("'d'"));
    CHECK_THAT(refusal(9, INT64_MAX), has("'d'"));
    CHECK_THAT(refusal(9, out), has("got Buffer<double>"));
    CHECK_THAT(refusal(9, nullptr), has("got nullptr"));
}

TEST_CASE("Vectors and structs pass by value if they match", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = subject.kernel("arguments", "aggregates");
    const kiln::Buffer<double> out = queue.allocate<double>(1);
    const Item item{.tag = 100, .weight = 0.5, .counts = {0, 0, 2000}};
    const kiln::Buffer<Item> items =
        queue.upload(std::array{item, Item{.tag = 0, .weight = 30000, .counts = {}}});
    queue.launch(kernel, {.global = 1}, out, 1, Float4{2, 0, 0, 3}, item, items);
    CHECK(queue.download(out).front() == 1 + 2 + 30 + 100 + 0.5 + 2000 + 30000);

    const auto refusal = [&](const auto& vector, const auto& value, const auto& buffer) {
        return message_from<kiln::ArgumentError>(
            [&] { queue.launch(kernel, {.global = 1}, out, 1, vector, value, buffer); });
    };
    CHECK_THAT(refusal(kiln::Vec<int, 4>{}, item, items),
               has("'v' is 'float4', but got Vec<int, 4>"));
    CHECK_THAT(refusal(kiln::Vec<float, 3>{}, item, items), has("got Vec<float, 3>"));
    CHECK_THAT(refusal(1.0f, item, items), has("'v'"));
    CHECK_THAT(refusal(Float4{}, std::array<char, 23>{}, items),
               has("(24 bytes)") && has("(23 bytes)"));
    CHECK_THAT(refusal(Float4{}, item, out), has("'items'"));
}

TEST_CASE("A buffer fits a pointer to its type, to a vector of it, or to void", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = subject.kernel("arguments", "pointers");
    const kiln::Buffer<int> out = queue.allocate<int>(1);
    const kiln::Buffer<float> floats = queue.upload(counting<float>(8));
    const auto result = [&](const auto& vectors, const auto& anything) {
        queue.launch(kernel, {.global = 1}, out, vectors, anything);
        return queue.download(out).front();
    };
    CHECK(result(floats, floats) == 3);
    CHECK(result(floats.as<Float4>().slice(1), floats.as<char>().slice(16)) == 7);
    CHECK(result(nullptr, floats) == -1);
    CHECK(result(floats, kiln::Buffer<double>()) == 300);

    const auto refusal = [&](const auto& vectors) {
        return message_from<kiln::ArgumentError>([&] { result(vectors, nullptr); });
    };
    CHECK_THAT(refusal(floats.as<int>()),
               has("parameter 2 'vectors'") && has("float4*', but got Buffer<int>"));
    CHECK_THAT(refusal(kiln::Buffer<int>()), has("Buffer<int>"));
    CHECK_THAT(refusal(floats.as<kiln::Vec<float, 2>>()), has("Buffer<Vec<float, 2>>"));
    CHECK_THAT(refusal(floats.slice(1)), has("byte 4") && has("multiple of 16"));
    CHECK_THAT(refusal(std::vector<float>(4)), has("std::vector") && has("pass a Buffer"));
    CHECK_THAT(refusal(counting<float>(4).data()), has("got float"));
    CHECK_THAT(refusal(kiln::local<float>(4)), has("got local<float>"));
    CHECK_THAT(refusal(0), has("got int 0"));
}

TEST_CASE("Too few arguments are refused, also after a full call and from the cache", "[device]") {
    FOR_EACH(subjects());
    subject.target().compile("basic" + subject.extension);
    const kiln::Device device = subject.device(kiln::Runtime(kiln::Config::defaults()));
    const kiln::Program program = device.build("basic" + subject.extension);
    CHECK(program.report().origin == kiln::Origin::cache);

    const kiln::Kernel saxpy = program.kernel("saxpy");
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<float> x = queue.upload(std::array{1.0f});
    queue.launch(saxpy, {.global = 1}, 2, x, x);
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { queue.launch(saxpy, {.global = 1}, 2, x); }),
               has("takes 3 arguments") && has("parameter 3 'y' is missing"));
    CHECK_THAT(
        message_from<kiln::ArgumentError>([&] { queue.launch(saxpy, {.global = 1}, 2, x, x, x); }),
        has("got 4"));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { queue.launch(saxpy, {.global = 1}, 2, x, x.as<int>()); }),
               has("'y'"));
    CHECK(queue.download(x).front() == 3);
}

TEST_CASE("A buffer that takes a freed one's place is the one that the kernel gets", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    for (int round = 1; round <= 20; ++round) {
        const kiln::Buffer<float> x = queue.upload(std::array{static_cast<float>(round)});
        queue.launch(saxpy, {.global = 1}, 2, x, x);
        CHECK(queue.download(x).front() == static_cast<float>(3 * round));
    }
}

TEST_CASE("A type that depends on a macro of the driver is the type that the driver compiled",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const std::string condition = GENERATE(
        "__OPENCL_VERSION__ >= 120", "defined(__x86_64__)", "defined(__clang__) && INDIRECT",
        "defined(FLT_MAX)", "defined(__NV_CL_C_VERSION)", "defined(NOBODY_HAS_THIS)");
    CAPTURE(condition);
    const kiln::Program program = device.build(kiln::Source::from_text(
        "#define INDIRECT __ENDIAN_LITTLE__\n#if " + condition +
        "\ntypedef long T;\n#else\ntypedef short T;\n#endif\n"
        "kernel void k(global int* out) { *out = sizeof(T); }\nkernel void probe(T value) {}\n"));
    const kiln::Parameter& parameter = program.kernel("probe").signature().parameters.at(0);
    CHECK(parameter.checked());
    CHECK(static_cast<int>(parameter.element.size) == stored_by(device, program));
}

TEST_CASE("Where a type can't be established, the driver's word is checked, with one warning",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    if (!subject.selector.starts_with("opencl")) {
        skip("what only an OpenCL driver does, on " + subject.selector);
        return;
    }
    Log log;
    kiln::Config config = kiln::Config::defaults();
    config.log = log.callback();
    const kiln::Device device = subject.device(kiln::Runtime(config));
    const kiln::Program program = device.build(kiln::Source::from_text(
        "typedef __typeof__(__builtin_classify_type(0)) odd;\nkernel void k(global "
        "float* out, odd a, float b) { *out = a + b; }"));
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<float> out = queue.allocate<float>(1);
    queue.launch(program.kernel("k"), {.global = 1}, out, 2, 3);
    CHECK(queue.download(out).front() == 5);
    CHECK_THROWS_AS(queue.launch(program.kernel("k"), {.global = 1}, out.as<int>(), 2, 3),
                    kiln::ArgumentError);
    CHECK_THROWS_AS(queue.launch(program.kernel("k"), {.global = 1}, out, out, 3),
                    kiln::ArgumentError);
    CHECK(log.count("parameter 2 'a', so what is passed there is not checked") == 1);
}

TEST_CASE("CUDA C++ takes halves, booleans and enums", "[gpu]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = subject.kernel("groups", "small");
    const kiln::Buffer<kiln::half> out = queue.allocate<kiln::half>(1);
    queue.launch(kernel, {.global = 1}, out, kiln::half(1.25), true, 1);
    CHECK(queue.download(out).front() == 3.5f);
    CHECK_THROWS_AS(queue.launch(kernel, {.global = 1}, out, 1.0f, 2, 1), kiln::ArgumentError);
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { queue.launch(kernel, {.global = 128, .local = 128}, out, 1, 1, 1); }),
               has("limit of 64"));
}
