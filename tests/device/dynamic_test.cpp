// Types that are only known at run time. The Python package's tests go further into the layouts of
// structs, and into the algorithms.

#include "support/devices.hpp"

#include <kiln/algorithms/dynamic.hpp>
#include <kiln/native.hpp>

#include <bit>

using namespace test;

namespace {

using kiln::dynamic::AnyArgument;
using kiln::dynamic::AnyBuffer;
using kiln::dynamic::DataType;

struct Sample {
    std::int16_t id;
    float weight;
};

DataType sample_type(std::size_t weight_offset = offsetof(Sample, weight)) {
    return DataType::structure(sizeof(Sample), {{"id", 0, kiln::type_of<std::int16_t>},
                                                {"weight", weight_offset, kiln::type_of<float>}});
}

template <class Work> std::string refusal_of(const Work& work) {
    return message_from<kiln::ArgumentError>(work);
}

} // namespace

TEST_CASE("A data type that can't exist is refused", "[core]") {
    using kiln::TypeKind;
    CHECK(DataType::number(TypeKind::float32, 3).size() == 16);
    CHECK(to_string(DataType::array(sample_type(), 2)) == "struct { short id; float weight; }[2]");
    CHECK_THAT(refusal_of([] { DataType::number(TypeKind::float32, 5); }), has("no vector of 5"));
    CHECK_THAT(refusal_of([] { DataType::number(TypeKind::none); }),
               has("not the kind of a number"));
    CHECK_THAT(refusal_of([] { DataType::complex(TypeKind::int32); }), has("floats or doubles"));
    CHECK_THAT(refusal_of([] { DataType::array(sample_type(), 0); }), has("0 bytes"));
    CHECK_THAT(refusal_of([] { sample_type(6); }), has("'weight' at byte 6 doesn't fit"));
    CHECK_THAT(refusal_of([] { return DataType({TypeKind::int32, 1, 8}); }), has("not 8"));
}

TEST_CASE("A launch with run-time types checks them, and the fields of its structs", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::dynamic::AnyKernel scale(subject.device().build(kiln::Source::from_text(R"(
        typedef struct { short id; float weight; } Sample;
        kernel void scale(global Sample* samples, float by) { samples[get_global_id(0)].weight *= by; })")),
                                         "scale");
    CHECK(scale.type(scale.position("samples")) == sample_type());

    std::array<Sample, 2> samples{{{1, 1.5F}, {2, 2.5F}}};
    const kiln::dynamic::Side host(sample_type(), samples.data(), samples.size());
    const AnyBuffer buffer = kiln::dynamic::allocate(queue, sample_type(), samples.size());
    kiln::dynamic::copy(queue, host, buffer);
    const DataType integer = kiln::type_of<int>;
    const int two = 2;
    const auto launch = [&](const AnyBuffer& given) {
        scale.launch(queue, {.global = given.size()}, {{given, AnyArgument::value(integer, &two)}});
    };
    launch(buffer.slice(1, 1));
    CHECK_THAT(refusal_of([&] { launch(buffer.as(sample_type(2))); }),
               has("field 'weight' is at byte 4 in the kernel, but at 2"));
    CHECK_THAT(refusal_of([&] { launch(buffer.as(integer)); }), has("but got Buffer<int>"));
    kiln::dynamic::copy(queue, buffer, host);
    CHECK(samples[0].weight == 1.5F);
    CHECK(samples[1].weight == 5.0F);
}

TEST_CASE("A transfer with run-time types counts elements, and refuses others", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<float> floats = queue.upload(std::vector<float>(6));
    const int seven = 7;
    kiln::dynamic::fill(queue, floats, {kiln::type_of<int>, &seven},
                        kiln::Box{.width = 1, .height = 2, .to = {.x = 1, .pitch = 3}});
    CHECK(queue.download(floats) == std::vector<float>{0, 7, 0, 0, 7, 0});

    const AnyBuffer any = floats;
    const std::array<float, 6> fixed{};
    CHECK_THAT(refusal_of([&] { copy(queue, any, any.as(kiln::type_of<int>)); }),
               has("can't copy elements of float to those of int"));
    CHECK_THAT(refusal_of([&] { copy(queue, any, {any.element(), fixed.data(), fixed.size()}); }),
               has("read-only"));
    CHECK_THAT(
        refusal_of([&] { fill(queue, any.as(kiln::type_of<int>), {any.element(), &fixed}); }),
        has("the float 0 can't be converted to int"));
    CHECK_THAT(refusal_of([&] { kiln::algorithms::dynamic::sort(queue, any.as({}), any.as({})); }),
               has("sort: 'in' has elements of byte"));
}

TEST_CASE("The host works on the application's memory, and is done with it once that is dropped",
          "[device]") {
    FOR_EACH(host_subjects());
    const kiln::Device device = subject.device();
    std::vector<int> own(std::size_t{1} << 22U);
    const auto address = std::bit_cast<kiln::native::Handle>(own.data());
    {
        const kiln::Buffer<std::byte> bytes =
            kiln::native::wrap_memory("host", device, address, own.size(), sizeof(int), nullptr);
        CHECK(kiln::native::memory("host", bytes.slice(8)) == address + 8);
        device.queue().fill(bytes.as<int>().slice(1), 5);
    }
    CHECK(own.front() == 0);
    CHECK(own.back() == 5);
    CHECK_THAT(refusal_of([&] { kiln::native::wait_for_stream("host", device.queue(), 0); }),
               has("can't work in the order of a stream"));
}
