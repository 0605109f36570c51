#include "opencl/run/program.hpp"

#include "base/text/words.hpp"
#include "opencl/run/kernel.hpp"

namespace kiln::opencl {
namespace {

/// A binary starts with this, the options and a NUL.
constexpr std::string_view options_label = "Kiln's OpenCL options:";

} // namespace

Program::Program(const Context& context, std::string_view binary) : context_(context) {
    if (base::take_prefix(binary, options_label)) {
        options_ = binary.substr(0, binary.find('\0'));
        binary.remove_prefix(std::min(options_.size() + 1, binary.size()));
    }
    const std::size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    handle_ =
        create<OwnedProgram>(clCreateProgramWithBinary, "clCreateProgramWithBinary",
                             context.handle.get(), 1U, &context.device, &size, &bytes, nullptr);
    check(clBuildProgram(handle_.get(), 1, &context.device, options_.c_str(), nullptr, nullptr),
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
    return std::string(options_label) + options_ + '\0' + bytes;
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
