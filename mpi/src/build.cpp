#include "all_or_none.hpp"
#include "communicator.hpp"
#include "errors.hpp"

#include <kiln/detail/build_flags.hpp>
#include <kiln/error.hpp>
#include <kiln/mpi.hpp>

namespace kiln::mpi {
namespace {

/// Equal on the ranks that can share one binary.
class RequestLabel {
public:
    RequestLabel(const Device& device, const Source& source, const BuildOptions& options) {
        const DeviceInfo& info = device.info();
        add_all(std::array{info.backend, info.name, info.vendor, info.driver});
        for (const Source::Part& part : source.parts()) {
            add_all(std::array{part.name, part.text.value_or("")});
        }
        if (const auto& snapshot = source.snapshot()) {
            for (const Snapshot::File& file : snapshot->files) {
                add_all(std::array{file.name, file.text});
            }
        }
        add_options(options);
        if (!options.self_contained) {
            const Config& config = device.runtime().config();
            add_options(config.build);
            add_all(config.search_paths);
            add_all(config.include_roots);
        }
    }

    const std::string& text() const { return text_; }

private:
    template <class Texts> void add_all(const Texts& texts) {
        for (const auto& one : texts) {
            text_ += std::to_string(std::string(one).size()) + ':' + std::string(one);
        }
        text_ += ';';
    }

    void add_options(const BuildOptions& options) {
        for (const auto& [name, value] : options.defines) {
            add_all(std::array{name, value.text()});
        }
        for (const auto& [backend, raw] : options.raw_options) {
            add_all(std::array{backend});
            add_all(raw);
        }
        add_all(std::array{options.standard});
        add_all(options.undefines);
        add_all(options.instantiate);
        add_all(options.include_roots);
        for (const kiln::detail::BuildFlag& flag : kiln::detail::build_flags) {
            const std::optional<bool> value = options.*flag.option;
            text_ += value ? std::to_string(static_cast<int>(*value)) : "-";
        }
    }

    std::string text_;
};

bool has_compiler(const Device& device) {
    try {
        return static_cast<bool>(device.target());
    } catch (const DeviceError&) {
        return false;
    }
}

} // namespace

Program build(const Device& device, const Source& source, const BuildOptions& options,
              MPI_Comm communicator) {
    const detail::ReturnErrors errors(communicator);
    std::string label;
    bool can_compile = false;
    detail::all_or_none(communicator, [&] {
        label = RequestLabel(device, source, options).text();
        can_compile = has_compiler(device);
    });
    const auto alike = detail::Communicator::by_label(communicator, label, can_compile ? 0 : 1);

    // A rank that is alone has nobody to send to, and one with no compiler may have a bundle.
    std::string bundle;
    detail::all_or_none(communicator, [&] {
        if (detail::rank_in(alike.handle()) == 0 && detail::size_of(alike.handle()) > 1 &&
            can_compile) {
            bundle = Bundle::compile({{{source, options}}, {device.target()}, true}).bytes();
        }
    });
    bundle = detail::broadcast(alike.handle(), std::move(bundle), 0);
    Program program;
    detail::all_or_none(communicator, [&] {
        program = bundle.empty()
                      ? device.build(source, options)
                      : device.load(Bundle::from_bytes(std::move(bundle), "from another rank"));
    });
    return program;
}

} // namespace kiln::mpi
