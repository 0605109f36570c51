#pragma once

#include "base/threads/thread_pool.hpp"
#include "host/run/kernel.hpp"

#include <kiln/plugin/queue.hpp>

#include <memory_resource>

namespace kiln::host {

/// A launch that can run later: it has a copy of the arguments, and keeps alive all that they name.
class Launch {
public:
    /// `threads` is how many will share it. Throws a Failure.
    Launch(const Kernel& kernel, const plugin::Launch& launch, std::size_t threads);
    Launch(const Launch&) = delete;
    Launch& operator=(const Launch&) = delete;

    /// Runs all its work-groups.
    void run(base::ThreadPool& pool) const;

private:
    using Counts = std::array<std::size_t, 3>;

    void add_argument(const plugin::Argument& argument);
    void add_value(const void* value, std::size_t size);
    void run_groups(std::size_t first, std::size_t end) const;

    std::shared_ptr<const KernelCode> code_;
    /// With the usual few arguments, a launch allocates nothing.
    std::array<std::byte, 512> room_;
    std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
    std::pmr::vector<std::shared_ptr<const void>> held_{&memory_};
    std::pmr::vector<const void*> arguments_ = std::pmr::vector<const void*>(&memory_);
    std::size_t local_memory_ = 0;
    /// What all its groups have in common.
    kiln_host::Group shape_{};
};

} // namespace kiln::host
