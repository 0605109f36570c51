#include "opencl/driver_macros.hpp"

#include "shared/text.hpp"

#include <fmt/core.h>

#include <array>

namespace kiln::opencl {
namespace {

constexpr std::string_view value_start = "kiln_macro_";
constexpr std::string_view value_end = " kiln_value";
constexpr std::string_view stop_header = "kiln_driver_macro";

/// Clang's tests that look like macros. Kiln's preprocessor turns `__has_feature(x)` into the name
/// `__has_feature__x`, which is then asked about like any other.
constexpr std::array<std::string_view, 4> feature_tests{"__has_feature", "__has_extension",
                                                        "__has_builtin", "__has_attribute"};

/// Asked about whenever the check fails, so that it seldom fails twice.
constexpr std::array<std::string_view, 12> usual_macros{"__OPENCL_VERSION__",
                                                        "__OPENCL_C_VERSION__",
                                                        "CL_VERSION_1_0",
                                                        "CL_VERSION_1_1",
                                                        "CL_VERSION_1_2",
                                                        "CL_VERSION_2_0",
                                                        "__IMAGE_SUPPORT__",
                                                        "__ENDIAN_LITTLE__",
                                                        "cl_khr_fp64",
                                                        "cl_khr_fp16",
                                                        "M_PI",
                                                        "M_PI_F"};

/// The condition under which the driver has `name`, and its value then.
std::pair<std::string, std::string> question_for(std::string_view name) {
    for (const std::string_view test : feature_tests) {
        std::string_view feature = name;
        if (shared::take_prefix(feature, test) && shared::take_prefix(feature, "__")) {
            return {fmt::format("{}({})", test, feature), "1"};
        }
    }
    return {fmt::format("defined({})", name), std::string(name)};
}

std::string report(std::string_view name) {
    const auto [condition, value] = question_for(name);
    return fmt::format("#if {}\n#pragma message(KILN_TELL({}, {}))\n#endif\n", condition,
                       fmt::format("\"{}\"", name), value);
}

} // namespace

DriverMacros::DriverMacros(const plugin::Host& host, std::string key)
    : host_(host), key_("macros of " + std::move(key)) {
    const std::string stored = host_.recall(key_).value_or("");
    for (const std::string_view line : shared::split(stored, '\n')) {
        const std::size_t space = line.find(' ');
        known_.emplace(line.substr(0, space), line.substr(space + 1));
    }
}

std::map<std::string, std::string> DriverMacros::definitions() const {
    std::map<std::string, std::string> macros = known_;
    for (const std::string_view test : feature_tests) {
        macros[fmt::format("{}(x)", test)] = fmt::format("{}__##x", test);
    }
    // The core has answered every use of it, so it only has to be defined.
    macros["__has_include(x)"] = "0";
    return macros;
}

std::string DriverMacros::check_for(const std::set<std::string>& names) const {
    if (names.empty()) {
        return {};
    }
    std::string condition = "0";
    std::string reports;
    for (const std::string& name : names) {
        condition += " || " + question_for(name).first;
        reports += report(name);
    }
    for (const std::string_view name : usual_macros) {
        reports += known_.contains(std::string(name)) ? "" : report(name);
    }
    return fmt::format("#if {}\n"
                       "#define KILN_TEXT(x) #x\n"
                       "#define KILN_TELL(name, x) \"{}\" name \" \" KILN_TEXT(x) \"{}\"\n"
                       "{}"
                       "#include \"{}\"\n"
                       "#endif\n",
                       condition, value_start, value_end, reports, stop_header);
}

bool DriverMacros::check_failed(std::string_view log) {
    return log.find(stop_header) != shared::npos;
}

bool DriverMacros::learn(std::string_view log) {
    const std::size_t known_before = known_.size();
    for (std::string_view line : shared::split(log, '\n')) {
        const std::size_t start = line.find(value_start);
        const std::size_t end = line.rfind(value_end);
        if (start == shared::npos || end == shared::npos || end < start) {
            continue;
        }
        line = line.substr(start + value_start.size(), end - start - value_start.size());
        const std::size_t space = line.find(' ');
        // A log may also show the check's own lines, where a quote follows.
        if (space != shared::npos && !line.starts_with('"')) {
            known_.emplace(line.substr(0, space), line.substr(space + 1));
        }
    }
    std::string stored;
    for (const auto& [name, value] : known_) {
        stored += fmt::format("{} {}\n", name, value);
    }
    host_.remember(key_, stored);
    return known_.size() > known_before;
}

} // namespace kiln::opencl
