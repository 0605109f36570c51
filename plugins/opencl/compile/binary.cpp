#include "opencl/compile/binary.hpp"

#include "base/text/words.hpp"

namespace kiln::opencl {
namespace {

constexpr std::string_view options_label = "Kiln's OpenCL options:";

} // namespace

std::string encode_binary(cl_program program, const std::string& options) {
    const auto size =
        query<std::size_t>(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_BINARY_SIZES});
    std::string bytes(size, '\0');
    char* destination = bytes.data();
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof destination,
                           static_cast<void*>(&destination), nullptr),
          "clGetProgramInfo");
    return std::string(options_label) + options + '\0' + bytes;
}

Binary decode_binary(std::string_view stored) {
    std::string_view options;
    if (base::take_prefix(stored, options_label)) {
        options = stored.substr(0, stored.find('\0'));
        stored.remove_prefix(std::min(options.size() + 1, stored.size()));
    }
    return {.options = options, .of_driver = stored};
}

} // namespace kiln::opencl
