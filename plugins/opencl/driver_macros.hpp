#pragma once

#include <kiln/plugin/host.hpp>

#include <map>
#include <set>
#include <string>

namespace kiln::opencl {

/// The macros that one driver defines under one set of options, as far as they are known.
///
/// Any name could be one, and asking costs a compile. So Kiln preprocesses as if the others were
/// undefined, and puts a check before the real source. If the driver does define one, the check
/// prints the values and stops; they are kept in the cache, and the build starts over.
class DriverMacros {
public:
    /// `key` names the driver and the options.
    DriverMacros(const plugin::Host& host, std::string key);

    /// For clc's preprocessor.
    std::map<std::string, std::string> definitions() const;

    /// Lines that stop the compile if the driver defines one of `names`.
    std::string check_for(const std::set<std::string>& names) const;
    /// Whether a failed compile was stopped by the check.
    static bool check_failed(std::string_view log);
    /// Takes the values from that compile's log. Returns false if there is no new one.
    bool learn(std::string_view log);

private:
    const plugin::Host& host_;
    std::string key_;
    std::map<std::string, std::string> known_;
};

} // namespace kiln::opencl
