// The backend "serial". It compiles kernels with the system's C compiler and runs them on the
// calling thread, so it takes only the part of OpenCL C that is plain C: no vectors, and no groups.
#include "compiler.hpp"
#include "program.hpp"
#include "queue.hpp"

#include <kiln/plugin/plugin.hpp>

namespace serial {
namespace {

class Device final : public plugin::Device {
public:
    explicit Device(const plugin::Host& core) : core_(core) {}

    Status describe(plugin::DeviceRecord& record) noexcept override {
        record.name = "The calling thread";
        record.type = kiln::DeviceType::cpu;
        record.memory = record.max_allocation = std::size_t{1} << 32U;
        record.max_group_size = 1024;
        record.max_group_extent = {1024, 1024, 1024};
        return {};
    }
    Status create_compiler(std::unique_ptr<plugin::Compiler>& compiler) noexcept override {
        return plugin::guard([&] { compiler = make_compiler(core_); });
    }
    Status open() noexcept override { return {}; }
    Status allocate(std::size_t size, std::unique_ptr<plugin::Memory>& memory) noexcept override {
        return plugin::guard([&] { memory = std::make_unique<Memory>(size); });
    }
    Status create_queue(std::unique_ptr<plugin::Queue>& queue) noexcept override {
        return plugin::guard([&] { queue = std::make_unique<Queue>(); });
    }
    Status load(std::string_view binary,
                std::unique_ptr<plugin::Program>& program) noexcept override {
        return plugin::guard([&] { program = std::make_unique<Program>(binary); });
    }

private:
    const plugin::Host& core_;
};

class Backend final : public plugin::Backend {
public:
    explicit Backend(const plugin::Host& core) : core_(core) {}

    Status find_devices(std::vector<std::unique_ptr<plugin::Device>>& devices) noexcept override {
        return plugin::guard([&] { devices.push_back(std::make_unique<Device>(core_)); });
    }

private:
    const plugin::Host& core_;
};

class Plugin final : public plugin::Plugin {
public:
    void declare(plugin::Declaration& declaration) const noexcept override {
        declaration.set_name("serial");
        declaration.offer_backend(-1);
        declaration.add_option({.name = "compiler", .kind = plugin::OptionRecord::Kind::path});
    }
    Status create_backend(plugin::Host& core,
                          std::unique_ptr<plugin::Backend>& backend) noexcept override {
        return plugin::guard([&] { backend = std::make_unique<Backend>(core); });
    }
};

} // namespace
} // namespace serial

KILN_PLUGIN(serial::Plugin)
