#include "host/run/program.hpp"

#include "base/machine/system.hpp"
#include "host/driver/thread_variables.hpp"
#include "host/driver/windows_math.hpp"
#include "host/run/kernel.hpp"
#include "host/run/memory.hpp"

namespace kiln::host {
namespace {

struct LoadedLibrary {
    explicit LoadedLibrary(std::string_view bytes) : image(bytes) {}

    ThreadVariables own_services{services()};
    base::LibraryImage image;
};

} // namespace

Program::Program(std::string_view library)
    : prints_(library.find("printf") != std::string_view::npos) {
    const auto loaded = std::make_shared<const LoadedLibrary>(library);
    library_ = {loaded, &loaded->image};
    if (base::this_system == base::System::windows) {
        connect_math(*library_);
    }
    *static_cast<const kiln_host::Services**>(require("kiln_services")) = &loaded->own_services;
}

void* Program::require(const std::string& symbol) const {
    void* const address = library_->find(symbol);
    if (address == nullptr) {
        plugin::fail(ErrorCode::driver_failure, "the program has no symbol " + symbol);
    }
    return address;
}

plugin::Status Program::create_kernel(std::string_view entry,
                                      std::unique_ptr<plugin::Kernel>& kernel) noexcept {
    return plugin::guard([&] {
        EntryPoint point = EntryPoint::decode(entry);
        const Entry function{reinterpret_cast<decltype(Entry::function)>(require(point.symbol)),
                             point.flushes_denormals};
        kernel =
            std::make_unique<Kernel>(KernelCode{std::move(point), function, prints_, library_});
    });
}

plugin::Status Program::find_variable(std::string_view entry,
                                      std::unique_ptr<plugin::Memory>& memory,
                                      std::size_t& size) noexcept {
    return plugin::guard([&] {
        const auto& variable =
            *static_cast<const kiln_host::Variable*>(require(std::string(entry)));
        memory =
            std::make_unique<Memory>(Bytes(library_, static_cast<std::byte*>(variable.address)));
        size = variable.size;
    });
}

} // namespace kiln::host
