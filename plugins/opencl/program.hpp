#pragma once

#include "opencl/context.hpp"

#include <kiln/plugin/program.hpp>

namespace kiln::opencl {

class Program final : public plugin::Program {
public:
    /// Takes a program that has been built.
    Program(const Context& context, OwnedProgram handle)
        : context_(context), handle_(std::move(handle)) {}
    Program(const Context& context, std::string_view binary);

    std::string binary() const;

    plugin::Status create_kernel(std::string_view entry,
                                 std::unique_ptr<plugin::Kernel>& kernel) noexcept override;
    plugin::Status save(std::string& bytes) noexcept override;

private:
    const Context& context_;
    OwnedProgram handle_;
};

} // namespace kiln::opencl
