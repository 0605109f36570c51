#pragma once

#include "support/catch.hpp"

#include <kiln/kiln.hpp>

namespace test {

/// Runs each kernel that was written with the TEST of kernels/language/check.h, and fails on the
/// lines of its checks that don't hold.
inline void run_self_checks(const kiln::Device& device, const kiln::Program& program,
                            const kiln::Range& range) {
    const kiln::Queue queue = device.queue();
    for (const kiln::Signature& signature : program.kernels()) {
        // A macro made the kernel, so CUDA C++ knows only its types.
        const std::string& last = signature.parameters.back().name;
        if (last != "zero" && !last.empty()) {
            continue;
        }
        const kiln::Buffer<int> report = queue.upload(std::vector<int>(1024));
        queue.launch(program.kernel(signature.name), range, report, 0);
        const std::vector<int> result = queue.download(report);
        const std::vector<int> failed_lines(&result[2], &result[2] + std::min(result[1], 62));
        INFO(signature.name);
        CHECK(result[0] > 0);
        CHECK(failed_lines == std::vector<int>());
    }
}

} // namespace test
