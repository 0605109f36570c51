// As if the application had included the kernels' header.
#define CELLS (4 * 8)

#include "charged.cl.hpp"
#include "move.cl.hpp"
#include "push.cu.hpp"
#include "weigh.cl.hpp"

static_assert(CELLS == wrapped::Weigh::CELLS_);
#undef CELLS

#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;
using wrapped::Charged;
using wrapped::Move;
using wrapped::Weigh;
using wrapped::cuda::Push;

namespace {

template <class Wanted, class Given> constexpr bool is_exactly(const Given& given, Wanted wanted) {
    return std::is_same_v<Given, Wanted> && given == wanted;
}

template <class Kernels>
constexpr bool has_no_such_constants =
    !requires { Kernels::ID; } && !requires { Kernels::SIZES; } && !requires { Kernels::HERE; } &&
    !requires { Kernels::GONE; } && !requires { Kernels::WRONG; } && !requires { Kernels::LANE; } &&
    !requires { Kernels::UNKNOWN; };

template <class Element>
constexpr bool scale_takes =
    requires(const Push& kernels, kiln::Buffer<Element> values) { kernels.scale({}, {}, values); };

} // namespace

TEST_CASE("Wrappers share the types of a header, unless they read it differently", "[core]") {
    STATIC_REQUIRE(std::is_same_v<Move::Particle, Weigh::Particle>);
    STATIC_REQUIRE(std::is_same_v<Move::Particle, Push::Particle>);
    STATIC_REQUIRE(std::is_same_v<Move::Body, Move::Particle>);
    STATIC_REQUIRE(std::is_same_v<decltype(Charged::LIQUID), Push::Phase>);
    STATIC_REQUIRE(!std::is_same_v<Move::Particle, Charged::Particle>);
    STATIC_REQUIRE(!std::is_same_v<Move::Settings, Weigh::Settings>);
    STATIC_REQUIRE(sizeof(Move::Ray) == 32 && sizeof(Push::Ray) == 16);
}

TEST_CASE("A wrapper has the constant macros, each with its type", "[core]") {
    STATIC_REQUIRE(is_exactly(Weigh::CELLS, 32) && is_exactly(Weigh::HALF_CELLS, 16U));
    STATIC_REQUIRE(is_exactly(Weigh::LOWEST, INT64_MIN) && is_exactly(Weigh::ALL_BITS, UINT64_MAX));
    STATIC_REQUIRE(is_exactly(Weigh::TENTH, 0.1F) && is_exactly(Weigh::RAND_MAX_, 1.5));
    STATIC_REQUIRE(is_exactly(Weigh::FAR, -std::numeric_limits<float>::infinity()));
    STATIC_REQUIRE(is_exactly(Weigh::SMALL, std::uint8_t{44}));
    STATIC_REQUIRE(is_exactly(Weigh::UP, kiln::Vec<float, 3>{0, 1, 2}));
    STATIC_REQUIRE(Weigh::BYTES == 48 && Weigh::NEXT_PHASE == 6);
    STATIC_REQUIRE(Weigh::template_ == 7 && Weigh::weigh_ == 8);
    CHECK(std::string(Weigh::TITLE, sizeof Weigh::TITLE - 1) ==
          std::string("a \"b\"\\\n?\?/\0\xff", 12));

    STATIC_REQUIRE(is_exactly(Push::LETTER, 'k') && is_exactly(Push::DRAG, 8.0F));
    STATIC_REQUIRE(is_exactly(Push::rounds, 3000U) && static_cast<int>(Push::Mode::scale) == 200);
    CHECK(std::string(Push::MOTTO) == "a \"b\"");
    STATIC_REQUIRE(has_no_such_constants<Weigh> && has_no_such_constants<Push>);
}

TEST_CASE("A graph takes the calls of wrappers", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    const Move move(device);
    const auto particles = queue.upload(std::vector<Move::Particle>{
        {.place = {1, 0, 0, 0}, .core = {0, 10}, .phase = Move::SOLID, .history = {}}});
    const auto weight = queue.allocate<float>(1);
    const auto staged = queue.allocate<float>(1);

    // The graph must keep its own copy of each temporary.
    const kiln::Graph graph = device.create_graph();
    CHECK(move.move(graph, {.global = 1}, particles.slice(0), {2}) == 0);
    const std::size_t weighing = Weigh(device).weigh(graph, {.global = 1}, particles, {5}, weight);
    const std::size_t staging = move.stage(graph, {.global = 1, .local = 1}, staged, nullptr,
                                           kiln::local<float>(1), 2.0L, {0, 100});
    queue.replay(graph);
    CHECK(queue.download(weight).front() == 35);
    CHECK(queue.download(staged).front() == 98);

    graph.set_argument(weighing, 1, Weigh::Settings{7});
    graph.set_argument(staging, 1, weight);
    queue.replay(graph);
    CHECK(queue.download(staged).front() == 214);

    void (Move::* const method)(const kiln::Queue&, const kiln::Range&,
                                kiln::wrapper::Pointer<Move::Particle>, const Move::Settings&)
        const = &Move::move;
    (move.*method)(queue, {.global = 1}, particles, {1});
    CHECK(queue.download(particles).front().place.x == 6);
}

TEST_CASE("A wrapper refuses macros that change a struct, even if its size stays",
          "[device][long]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const auto build = [&](const char* charge) {
        const kiln::BuildOptions options{.defines = {{"CHARGE", charge}}};
        return subject.is_cuda_cpp() ? Push(device, options).program()
                                     : Move(device, options).program();
    };
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { build("float"); }),
               has("Particle.core.charge has another place or type"));
    CHECK(build("signed int"));
}

TEST_CASE("A wrapper calls the kernels of CUDA C++", "[device]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const Push push(subject.device());
    Push::Forces forces{};
    forces.tag = 1;
    forces.pull.z = 20;
    forces.wide.w = 300;
    forces.row.values[2] = 4000;
    forces.tight.second = 50000;
    forces.real = 0.5;
    forces.small = kiln::half(0.25);
    forces.mode = Push::Mode::scale;
    forces.on = true;
    const auto particles = queue.upload(std::vector<Move::Particle>(1));
    push.push(queue, {.global = 1}, particles, forces, Push::Mode::scale);
    CHECK(queue.download(particles).front().place.y == 54322.75);
    CHECK(queue.download(particles).front().core.charge == 400);

    const auto number = queue.allocate<float>(1);
    const auto points = queue.upload(std::vector<Push::float3>{{1, 2, 3}, {4, 5, 6}});
    push.spread(queue, {.global = 1}, points, {0, 0, 0, 10}, number);
    push.scale(queue, {.global = 1}, number);
    CHECK(queue.download(number).front() == 120);
    push.mark(queue, {.global = 1}, number, nullptr);
    CHECK(queue.download(number).front() == 2);

    const auto whole = queue.allocate<int>(1);
    push.mark(queue, {.global = 1}, whole);
    push.sim_scale_int_3(queue, {.global = 1}, whole);
    CHECK(queue.download(whole).front() == 3);
    STATIC_REQUIRE(scale_takes<float> && !scale_takes<int>);

    const auto phases = queue.allocate<Push::Phase>(1);
    push.melt(queue, {.global = 1}, phases);
    CHECK(queue.download(phases).front() == Push::LIQUID);
}

TEST_CASE("kiln wrap asks a CUDA toolkit where the host can't compile", "[cuda][long]") {
    const Folder folder;
    const Path source = folder.write("a.cu", R"(
        #define RATE 3
        enum Kind { first, second };
        struct Item { bool on; Kind kind; };
        struct Bits { unsigned low : 3; unsigned rest; };
        __global__ void k(Item item, Bits bits) { asm volatile("exit;"); })");
    if (run_kiln({"build", source, "--target", "cuda:sm_90"}).status != 0) {
        skip("the tests that need a CUDA toolkit");
        return;
    }
    const Finished wrapped =
        run_kiln({"wrap", source, "--config", folder.write("a.json", R"({"backends": ["cuda"]})")});
    INFO(wrapped.err);
    CHECK_THAT(wrapped.out, has("bool on;") && has("offsetof(Item, kind) == 4") &&
                                has("enum Kind : std::uint32_t") && has("std::int32_t RATE = 3;") &&
                                has("std::array<std::uint8_t, 8> bytes;"));
}

TEST_CASE("kiln wrap leaves out what only a file's host code can use", "[cli][long]") {
    const Folder folder;
    const Path source = folder.write("a.cu", R"(
        struct Timer { cudaEvent_t start; };
        struct Spare { int count; };
        struct Body { float mass; };
        void add(cudaStream_t stream) { cudaStreamSynchronize(stream); }
        __global__ void grow(Body* body) { body->mass *= 2; }
        int main() { grow<<<1, 1>>>(nullptr); })");
    const Finished wrapped = run_kiln({"wrap", source});
    INFO(wrapped.err);
    CHECK_THAT(wrapped.out, has("using Body =") && has("using Spare =") && !has("using Timer ="));
}
