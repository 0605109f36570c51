#include "piglit/execution.hpp"

#include "compiler/reprint.hpp"
#include "piglit/value.hpp"

#include <algorithm>

namespace piglit {
namespace {

void require_extension(const kiln::Device& device, const std::string& name) {
    const std::string probe =
        "#ifdef " + name + "\nkernel void present(global int* unused) {}\n#endif\n";
    if (device.build(kiln::Source::from_text(probe)).kernels().empty()) {
        throw Skipped("the device has no " + name);
    }
}

kiln::Extent extent_of(const Test& test, const std::string& key) {
    std::vector<std::size_t> counts;
    for (const std::string& word : words_of(test.setting(key))) {
        counts.push_back(std::stoul(word));
    }
    if (counts.empty()) {
        return key == "global_size" ? kiln::Extent(1) : kiln::Extent();
    }
    const std::string dimensions = test.setting("dimensions");
    if (dimensions == "3") {
        return {counts.at(0), counts.at(1), counts.at(2)};
    }
    return dimensions == "2" ? kiln::Extent(counts.at(0), counts.at(1))
                             : kiln::Extent(counts.at(0));
}

kiln::Sampler sampler_of(const Value& value) {
    const std::map<std::string, kiln::Addressing> modes{
        {"NONE", kiln::Addressing::none},
        {"CLAMP_TO_EDGE", kiln::Addressing::clamp_to_edge},
        {"CLAMP", kiln::Addressing::clamp},
        {"REPEAT", kiln::Addressing::repeat},
        {"MIRRORED_REPEAT", kiln::Addressing::mirrored_repeat}};
    const bool is_linear = value.properties.at("filter_mode") == "LINEAR";
    return {.normalized = value.properties.at("normalized_coords") == "1",
            .addressing = modes.at(value.properties.at("addressing_mode")),
            .filter = is_linear ? kiln::Filter::linear : kiln::Filter::nearest};
}

/// The arguments of one launch, and the memory behind them.
class Arguments {
public:
    Arguments(kiln::Queue queue, const kiln::Signature& signature)
        : queue_(std::move(queue)), signature_(signature),
          list_(signature.parameters.size(), nullptr) {}

    void set(const Value& value) {
        const kiln::Parameter& parameter = signature_.parameters.at(value.index);
        kiln::Argument& argument = list_[value.index];
        // The tests only give the bytes, whatever type they name.
        const kiln::Type element = parameter.element.size != 0 ? parameter.element : value.lane;
        std::vector<std::byte> bytes = value.bytes;
        bytes.resize(kiln::round_up(bytes.size(), std::max(element.size, 1U)));
        if (value.kind == Value::Kind::sampler) {
            argument = sampler_of(value);
        } else if (value.kind == Value::Kind::image) {
            argument = images_[value.index] = image_of(value);
        } else if (value.kind == Value::Kind::plain) {
            argument = kiln::Argument::value(element, bytes.data());
        } else if (parameter.kind == kiln::ParameterKind::local) {
            argument = kiln::Argument::local(element, bytes.size() / element.size);
        } else if (value.kind == Value::Kind::buffer) {
            argument =
                kiln::Argument::buffer(element, buffers_[value.index] = queue_.upload(bytes));
        }
    }

    std::span<const kiln::Argument> list() const { return list_; }

    std::vector<std::byte> result(std::size_t index) const {
        return images_.contains(index) ? queue_.download<std::byte>(images_.at(index))
                                       : queue_.download(buffers_.at(index));
    }

private:
    kiln::Image image_of(const Value& value) const {
        const std::map<std::string, kiln::ChannelType> types{
            {"FLOAT", kiln::ChannelType::float32},
            {"SIGNED_INT8", kiln::ChannelType::int8},
            {"UNSIGNED_INT8", kiln::ChannelType::uint8}};
        kiln::Image image =
            queue_.create_image({std::stoul(value.properties.at("image_width")),
                                 std::stoul(value.properties.at("image_height"))},
                                {static_cast<kiln::Channels>(value.width),
                                 types.at(value.properties.at("image_channel_data_type"))});
        queue_.upload(value.bytes, image);
        return image;
    }

    kiln::Queue queue_;
    const kiln::Signature& signature_;
    std::vector<kiln::Argument> list_;
    std::map<std::size_t, kiln::Buffer<std::byte>> buffers_;
    std::map<std::size_t, kiln::Image> images_;
};

} // namespace

kiln::Program build(const kiln::Device& device, const std::filesystem::path& file,
                    const Description& description, Route route) {
    const Test& config = description.config;
    for (const std::string& name : words_of(config.setting("require_device_extensions"))) {
        require_extension(device, name);
    }
    const std::string other = config.setting("program_source_file");
    kiln::Source source = kiln::Source::from_text(description.source);
    if (description.source.empty()) {
        // Its extension needn't be that of OpenCL C.
        const auto path =
            std::filesystem::absolute(other.empty() ? file : file.parent_path() / other);
        source = kiln::Source::from_text("#include \"" + path.string() + "\"\n");
    }
    const kiln::BuildOptions options = kiln::BuildOptions::parse(config.setting("build_options"));
    return route == Route::direct ? device.build(source, options)
                                  : device.build(test::reprinted(kiln::Runtime(), source, options),
                                                 {.raw_options = options.raw_options});
}

void execute(const kiln::Device& device, const kiln::Program& program, const Test& test) {
    const kiln::Kernel kernel = program.kernel(test.setting("kernel_name"));
    const kiln::Range range{extent_of(test, "global_size"), extent_of(test, "local_size"),
                            extent_of(test, "global_offset")};
    if (range.local[0] > kernel.max_group_size()) {
        throw Skipped("its local size is above the device's limit");
    }
    Arguments arguments(device.queue(), kernel.signature());
    std::vector<Value> outputs;
    for (const std::string& line : test.outputs) {
        // What the kernel doesn't write must not pass by chance.
        Value blank = outputs.emplace_back(read_value(line));
        std::ranges::fill(blank.bytes, std::byte{0xCD});
        arguments.set(blank);
    }
    for (const std::string& line : test.inputs) {
        arguments.set(read_value(line));
    }
    device.queue().launch(kernel, range, arguments.list());
    device.queue().finish();
    for (const Value& expected : outputs) {
        if (const std::string difference =
                first_difference(expected, arguments.result(expected.index));
            !difference.empty()) {
            throw std::runtime_error(difference);
        }
    }
}

} // namespace piglit
