#pragma once

#include "program/device_builder.hpp"

#include <mutex>

namespace kiln::detail {

/// The instances of a program's kernel templates that are asked for after it was built. Each is a
/// module of its own, made from the sources as that build saw them.
class Instances {
public:
    explicit Instances(std::unique_ptr<Build> build) : build_(std::move(build)) {}

    /// The module that has the instance. `original` is the program itself.
    LoadedProgram& find(DeviceBuilder& builder, const LoadedProgram& original,
                        std::string_view name);

private:
    std::mutex mutex_;
    std::unique_ptr<Build> build_;
    std::map<std::string, std::shared_ptr<LoadedProgram>, std::less<>> modules_;
};

} // namespace kiln::detail
