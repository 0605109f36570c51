#pragma once

#include <kiln/detail/handle.hpp>
#include <kiln/export.hpp>
#include <kiln/signature.hpp>

#include <cstddef>
#include <string>

namespace kiln {

namespace detail {
struct KernelState;
}

/// A kernel of a built program. It holds no arguments, so threads may launch it at the same time.
class KILN_EXPORT Kernel : public detail::Handle<const detail::KernelState> {
public:
    /// Its name in the source. The reference is valid while the kernel lives.
    const std::string& name() const;
    /// Its parameters, which each launch is checked against. Valid while the kernel lives.
    const Signature& signature() const;
    /// The most work-items that one group of this kernel may have.
    std::size_t max_group_size() const;
    /// The bytes of local memory that the kernel itself declares.
    std::size_t local_memory() const;
    /// The registers that one work-item takes; 0 where the driver doesn't tell.
    std::size_t registers() const;
};

} // namespace kiln
