#pragma once

#include "support/devices.hpp"

namespace test {

/// A device of a runtime that has these checks, and what that runtime logs.
struct Checked {
    explicit Checked(const Subject& subject, const kiln::Checks& checks = kiln::Checks::all(),
                     kiln::Config config = kiln::Config::defaults()) {
        config.check = checks;
        config.log = log.callback();
        device = subject.device(kiln::Runtime(config));
        queue = device.queue();
    }

    /// From tests/kernels/checks/plain.cl.
    kiln::Kernel kernel(const std::string& name) const {
        return device.build("checks/plain.cl").kernel(name);
    }

    Log log;
    kiln::Device device;
    kiln::Queue queue;
};

/// The text of the CheckError that `work` throws; empty if it throws none.
template <class Work> std::string findings_from(const Work& work) {
    try {
        work();
        return "";
    } catch (const kiln::CheckError& error) {
        return error.what();
    }
}

inline std::string findings_of(const kiln::Queue& queue) {
    return findings_from([&] { queue.finish(); });
}

} // namespace test
