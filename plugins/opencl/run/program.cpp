#include "opencl/run/program.hpp"

#include "opencl/compile/binary.hpp"
#include "opencl/run/kernel.hpp"

namespace kiln::opencl {

Program::Program(const Context& context, std::string_view binary) : context_(context) {
    const Binary decoded = decode_binary(binary);
    options_ = decoded.options;
    const std::size_t size = decoded.of_driver.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(decoded.of_driver.data());
    handle_ =
        create<OwnedProgram>(clCreateProgramWithBinary, "clCreateProgramWithBinary",
                             context.handle.get(), 1U, &context.device, &size, &bytes, nullptr);
    check(clBuildProgram(handle_.get(), 1, &context.device, options_.c_str(), nullptr, nullptr),
          "clBuildProgram");
}

plugin::Status Program::create_kernel(std::string_view entry,
                                      std::unique_ptr<plugin::Kernel>& kernel) noexcept {
    return plugin::guard([&] {
        kernel = std::make_unique<Kernel>(context_, handle_.get(), EntryPoint::decode(entry));
    });
}

plugin::Status Program::save(std::string& bytes) noexcept {
    return plugin::guard([&] { bytes = encode_binary(handle_.get(), options_); });
}

} // namespace kiln::opencl
