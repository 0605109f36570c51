#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/program.hpp>

namespace kiln::opencl {

class Program final : public plugin::Program {
public:
    /// Takes a program that has been built with `options`.
    Program(const Context& context, OwnedProgram handle, std::string options)
        : context_(context), handle_(std::move(handle)), options_(std::move(options)) {}
    /// Loads what `save` gave; see compile/binary.hpp.
    Program(const Context& context, std::string_view binary);

    plugin::Status create_kernel(std::string_view entry,
                                 std::unique_ptr<plugin::Kernel>& kernel) noexcept override;
    plugin::Status save(std::string& bytes) noexcept override;

private:
    const Context& context_;
    OwnedProgram handle_;
    std::string options_;
};

} // namespace kiln::opencl
