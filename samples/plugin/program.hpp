#pragma once

#include "memory.hpp"

#include <kiln/plugin/program.hpp>
#include <kiln/plugin/queue.hpp>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

namespace serial {

/// Runs its work-items one after the other.
class Kernel final : public plugin::Kernel {
public:
    /// Runs one work-item; compiler.cpp generates it.
    using Entry = void (*)(const std::size_t* id, const std::size_t* size,
                           const void* const* arguments);

    explicit Kernel(Entry entry) : entry_(entry) {}

    void describe(plugin::KernelLimits& limits) const noexcept override {
        limits.max_group_size = 1024;
    }

    void run(const plugin::Launch& launch) const {
        std::vector<const void*> arguments;
        for (std::size_t index = 0; index < launch.argument_count; ++index) {
            const plugin::Argument& argument = launch.argument(index);
            arguments.push_back(argument.memory != nullptr ? Memory::data_of(*argument.memory)
                                                           : argument.value);
        }
        const auto [width, height, depth] = launch.global;
        for (std::size_t item = 0; item < width * height * depth; ++item) {
            const std::array id{item % width, item / width % height, item / width / height};
            entry_(id.data(), launch.global.data(), arguments.data());
        }
    }

private:
    Entry entry_;
};

/// A shared library, loaded from memory.
class Program final : public plugin::Program {
public:
    explicit Program(std::string_view binary) : file_(::memfd_create("kernels", MFD_CLOEXEC)) {
        if (::write(file_, binary.data(), binary.size()) == static_cast<ssize_t>(binary.size())) {
            library_ = ::dlopen(("/proc/self/fd/" + std::to_string(file_)).c_str(), RTLD_NOW);
        }
        if (library_ == nullptr) {
            ::close(file_);
            plugin::fail(kiln::ErrorCode::driver_failure, "the compiled library can't be loaded");
        }
    }
    ~Program() override {
        ::dlclose(library_);
        ::close(file_);
    }

    Status create_kernel(std::string_view entry,
                         std::unique_ptr<plugin::Kernel>& kernel) noexcept override {
        return plugin::guard([&] {
            kernel = std::make_unique<Kernel>(
                reinterpret_cast<Kernel::Entry>(::dlsym(library_, std::string(entry).c_str())));
        });
    }

private:
    /// The library's file. It stays open so that its path is not reused: the dynamic loader would
    /// take another library at that path for this one.
    int file_;
    void* library_ = nullptr;
};

} // namespace serial
