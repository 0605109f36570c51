#pragma once

#include "base/libraries/library_image.hpp"

#include <kiln/plugin/program.hpp>

namespace kiln::host {

class Program final : public plugin::Program {
public:
    /// Takes the bytes of a shared library.
    explicit Program(std::string_view library);

    plugin::Status create_kernel(std::string_view entry,
                                 std::unique_ptr<plugin::Kernel>& kernel) noexcept override;
    plugin::Status find_variable(std::string_view entry, std::unique_ptr<plugin::Memory>& memory,
                                 std::size_t& size) noexcept override;

private:
    /// Throws a Failure if there is no such symbol.
    void* require(const std::string& symbol) const;

    std::shared_ptr<const base::LibraryImage> library_;
    bool prints_;
};

} // namespace kiln::host
