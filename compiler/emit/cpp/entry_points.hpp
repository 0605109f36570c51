// The function that a backend calls to run a kernel. It is all that the targets' translations
// differ in, besides the files in compiler/device/cuda and compiler/device/host.
#pragma once

#include "compiler/analysis/call_graph.hpp"
#include "compiler/emit/cpp/names.hpp"
#include "compiler/emit/listing.hpp"

namespace clc::cpp {

struct EntryPoint {
    const Function* function;
    /// On CUDA the start of its mangled name, up to the parameters. On the host its whole name.
    std::string symbol;
    /// What the kernel observes. If that is not its group, its last group may be partial.
    Usage usage;
};

class EntryPoints {
public:
    EntryPoints(Listing& out, CppNames& names, DeviceCode& device_code, const CallGraph& graph,
                const Unit& unit)
        : out_(out), names_(names), device_code_(device_code), graph_(graph), unit_(unit) {}

    /// Writes a `__global__` function. For each `local` pointer it takes an offset into dynamic
    /// shared memory, and its last parameter is the Range of compiler/device/cuda/range.cuh.
    EntryPoint define_for_cuda(const Function& kernel);

    /// Writes a function that takes a kiln_host::Group and runs that work-group: with one call of
    /// `for_group` if that is not null, and else with a call of the kernel for each work-item. The
    /// n-th is under `#if KILN_HAS_ENTRY(n)`, so that a program can be compiled in parts.
    EntryPoint define_for_host(const Function& kernel, const Function* for_group);

private:
    void set_late_globals();

    Listing& out_;
    CppNames& names_;
    DeviceCode& device_code_;
    const CallGraph& graph_;
    const Unit& unit_;
    std::size_t host_entries_ = 0;
};

} // namespace clc::cpp
