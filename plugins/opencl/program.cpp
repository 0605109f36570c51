#include "opencl/program.hpp"

#include "opencl/kernel.hpp"

namespace kiln::opencl {

Program::Program(const Context& context, std::string_view binary) : context_(context) {
    const std::size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    handle_ =
        create<OwnedProgram>(clCreateProgramWithBinary, "clCreateProgramWithBinary",
                             context.handle.get(), 1U, &context.device, &size, &bytes, nullptr);
    check(clBuildProgram(handle_.get(), 1, &context.device, "", nullptr, nullptr),
          "clBuildProgram");
}

std::string Program::binary() const {
    const auto size = query<std::size_t>(clGetProgramInfo, handle_.get(),
                                         cl_program_info{CL_PROGRAM_BINARY_SIZES});
    std::string bytes(size, '\0');
    char* destination = bytes.data();
    check(clGetProgramInfo(handle_.get(), CL_PROGRAM_BINARIES, sizeof destination,
                           static_cast<void*>(&destination), nullptr),
          "clGetProgramInfo");
    return bytes;
}

plugin::Status Program::create_kernel(std::string_view entry,
                                      std::unique_ptr<plugin::Kernel>& kernel) noexcept {
    return plugin::guard(
        [&] { kernel = std::make_unique<Kernel>(context_, handle_.get(), entry); });
}

plugin::Status Program::save(std::string& bytes) noexcept {
    return plugin::guard([&] { bytes = binary(); });
}

} // namespace kiln::opencl
