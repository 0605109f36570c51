#pragma once

#include "cuda/run/kernel.hpp"
#include "cuda/run/memory.hpp"

#include <kiln/plugin/program.hpp>

namespace kiln::cuda {

class Program final : public plugin::Program {
public:
    /// Takes a CUBIN or PTX. The context must be current.
    Program(const Context& context, std::string_view binary)
        : context_(context), image_(std::make_shared<const std::string>(binary)) {
        context.check(context.driver.module_load_data(&module_, image_->c_str()),
                      "cuModuleLoadData");
    }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() override {
        context_.release([&] {
            context_.releases().free_when_idle([&driver = context_.driver, module = module_,
                                                image = image_] { driver.module_unload(module); });
        });
    }

    plugin::Status create_kernel(std::string_view entry,
                                 std::unique_ptr<plugin::Kernel>& kernel) noexcept override {
        return context_.run([&] {
            kernel = std::make_unique<Kernel>(context_, module_, EntryPoint::decode(entry));
        });
    }

    plugin::Status find_variable(std::string_view entry, std::unique_ptr<plugin::Memory>& memory,
                                 std::size_t& size) noexcept override {
        return context_.run([&] {
            CUdeviceptr address = 0;
            context_.check(context_.driver.module_get_global(&address, &size, module_,
                                                             std::string(entry).c_str()),
                           "cuModuleGetGlobal");
            memory = std::make_unique<Memory>(address);
        });
    }

private:
    const Context& context_;
    /// A copy of the binary: PTX must end in a NUL, and a driver that loads lazily may read it
    /// again.
    std::shared_ptr<const std::string> image_;
    CUmodule module_ = nullptr;
};

} // namespace kiln::cuda
