// To read a kernel's parameters, Kiln must preprocess the program as the driver does:
//
//     #ifdef cl_khr_fp64
//     typedef double real;
//
// Any name could be one of the driver's macros, and asking costs a compile. So Kiln takes the names
// that it doesn't know to be undefined, and puts a check before the real source, which adds a
// kernel if the driver does define one. Only then does it ask: it runs a small kernel that writes
// out the values. No compile fails for this and no log is read, so no option can hide the answer.
#pragma once

#include "compiler/preprocess/preprocessor.hpp"
#include "opencl/driver/context.hpp"

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::opencl {

/// The macros that one driver defines under one set of options, as far as they are known. What is
/// learned is kept in the cache.
class DriverMacros {
public:
    /// The kernel that the check adds if the driver has one of the names. The user never sees it.
    static constexpr std::string_view check_kernel = "kiln_driver_macros";

    /// `identity` names the driver.
    DriverMacros(const plugin::Host& host, const Context& context, const std::string& identity,
                 std::string options);

    /// Preprocesses with the macros that are known so far.
    clc::Preprocessed preprocess(const plugin::Sources& sources) const;
    /// The same, after asking the driver about every name that matters; nothing if it won't tell.
    std::optional<clc::Preprocessed> preprocess_exactly(const plugin::Sources& sources);
    /// Asks the driver for its values of these macros, unless they are known.
    void ask_about(std::set<std::string> names);

    /// Lines that define `check_kernel` if the driver has one of `names`.
    static std::string check_for(const std::set<std::string>& names);

private:
    std::string ask_driver(const std::set<std::string>& names) const;
    bool learn(std::string_view lines);
    void remember() const;

    const plugin::Host& host_;
    const Context& context_;
    std::string options_;
    std::string key_;
    /// A macro's name or a test such as "__has_builtin(x)", with its value.
    std::map<std::string, std::string> known_;
};

} // namespace kiln::opencl
