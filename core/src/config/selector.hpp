#pragma once

#include <kiln/device_info.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace kiln::detail {

/// `[BACKEND][:TYPE][:INDEX | :name=TEXT]`. What is left out matches everything.
struct Selector {
    std::string backend;
    std::optional<DeviceType> type;
    /// Counts the devices that the rest matches.
    std::optional<std::size_t> index;
    /// A part of the device's name, in lower case.
    std::string name;

    /// Throws ConfigError.
    static Selector parse(std::string_view text);

    bool admits_backend(std::string_view candidate) const {
        return backend.empty() || backend == candidate;
    }
    /// Looks at all but the index.
    bool admits(const DeviceInfo& device) const;
};

} // namespace kiln::detail
