#include "support/devices.hpp"

#include "support/skips.hpp"

#include <algorithm>

namespace test {
namespace {

void check_requirement(const std::vector<Subject>& tested) {
    const char* const required = std::getenv("KILN_TEST_REQUIRE"); // NOLINT(concurrency-mt-unsafe)
    const auto is_tested = [&](const kiln::Device& device) {
        return std::ranges::count(tested, device.selector(), &Subject::selector) != 0;
    };
    if (required != nullptr && std::ranges::none_of(runtime().devices(required), is_tested)) {
        throw std::runtime_error("KILN_TEST_REQUIRE=" + std::string(required) +
                                 ", but no such device is being tested");
    }
}

} // namespace

kiln::LogCallback Log::callback() {
    return [lines = lines_](kiln::LogLevel, std::string_view message) {
        const std::lock_guard lock(lines->mutex);
        lines->all.emplace_back(message);
    };
}

std::size_t Log::count(const std::string& part) const {
    const std::lock_guard lock(lines_->mutex);
    return static_cast<std::size_t>(
        std::ranges::count_if(lines_->all, [&](const std::string& line) {
            return line.find(part) != std::string::npos;
        }));
}

std::string Log::text() const {
    const std::lock_guard lock(lines_->mutex);
    std::string text;
    for (const std::string& line : lines_->all) {
        text += line + '\n';
    }
    return text;
}

const kiln::Runtime& runtime() {
    static const kiln::Runtime shared = [] {
        kiln::Config config = kiln::Config::defaults();
        const char* const checks = std::getenv("KILN_TEST_CHECK"); // NOLINT(concurrency-mt-unsafe)
        config.check = kiln::Checks::parse(checks != nullptr ? checks : "");
        return kiln::Runtime(config);
    }();
    return shared;
}

kiln::Target Subject::target(const kiln::Runtime& in) const {
    return has_device ? device(in).target() : in.target(selector);
}

bool Subject::tells_columns() const {
    if (is_cuda() && target().emit("ptx", "basic.cu").find("release 12.0,") != std::string::npos) {
        skip("the columns of diagnostics, which CUDA 12.0 doesn't tell");
        return false;
    }
    return true;
}

kiln::Kernel Subject::kernel(const std::string& program, const std::string& name) const {
    return device().build(program + extension).kernel(name);
}

std::string Subject::storing(const std::string& expression, const std::string& type) const {
    return (is_cuda_cpp() ? "__global__ void k(" : "kernel void k(global ") + type +
           "* out) { *out = " + expression + "; }\n";
}

bool has_features(const Subject& subject, const std::vector<std::string>& features) {
    for (const std::string& feature :
         subject.translates() ? std::vector<std::string>() : features) {
        if (std::ranges::count(subject.device().info().features, feature) == 0) {
            skip("what needs " + feature + " on " + subject.device().name());
            return false;
        }
    }
    return true;
}

unsigned random_seeds(unsigned usual) {
    const char* const wanted = std::getenv("KILN_TEST_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : usual;
}

bool has_doubles(const Subject& subject) {
    if (subject.has_device && !subject.device().limits().doubles) {
        skip("doubles, which " + subject.selector + " doesn't have");
        return false;
    }
    return true;
}

std::vector<Subject> subjects() {
    std::vector<Subject> all;
    const char* const selector = std::getenv("KILN_TEST_DEVICE"); // NOLINT(concurrency-mt-unsafe)
    for (const kiln::Device& device : runtime().devices(selector != nullptr ? selector : "")) {
        all.push_back({device.selector(), ".cl"});
        if (all.back().translates()) {
            all.push_back({device.selector(), ".cu"});
        }
    }
    for (const kiln::AbsentBackend& absent : runtime().absent_backends()) {
        note_untested("all that runs on " + absent.name + ": " + absent.reason);
    }
    check_requirement(all);
    if (all.empty()) {
        throw std::runtime_error("there is no device to test on; install pocl-opencl-icd");
    }
    return all;
}

std::vector<Subject> compilers() {
    std::vector<Subject> all = subjects();
    if (std::ranges::none_of(all, &Subject::is_cuda)) {
        try {
            all.push_back({runtime().target("cuda:sm_90").name(), ".cl", false});
            all.push_back({all.back().selector, ".cu", false});
        } catch (const kiln::Error& error) {
            skip(std::string("all that compiles for CUDA: ") + error.what());
        }
    }
    return all;
}

std::vector<Subject> opencl_c_subjects() {
    std::vector<Subject> all = subjects();
    std::erase_if(all, [](const Subject& subject) { return subject.is_cuda_cpp(); });
    return all;
}

std::vector<Subject> cuda_cpp_subjects() {
    std::vector<Subject> all = subjects();
    std::erase_if(all, [](const Subject& subject) { return !subject.is_cuda_cpp(); });
    if (all.empty()) {
        skip("no device that runs CUDA C++ is being tested");
    }
    return all;
}

std::vector<Subject> cuda_gpus() {
    std::vector<Subject> all = subjects();
    std::erase_if(all, [](const Subject& one) { return !one.is_cuda() || !one.is_cuda_cpp(); });
    if (all.empty()) {
        skip("no CUDA device is being tested");
    }
    return all;
}

std::vector<Subject> opencl_c_compilers() {
    std::vector<Subject> all = compilers();
    std::erase_if(all, [](const Subject& subject) { return subject.is_cuda_cpp(); });
    return all;
}

std::vector<Subject> opencl_drivers() {
    std::vector<Subject> all = opencl_c_subjects();
    std::erase_if(all, [](const Subject& one) { return !one.is_opencl(); });
    return all;
}

std::vector<Subject> translators() {
    std::vector<Subject> all = opencl_c_compilers();
    std::erase_if(all, [](const Subject& subject) { return !subject.translates(); });
    return all;
}

std::vector<Subject> cuda_translators() {
    std::vector<Subject> all = translators();
    std::erase_if(all, [](const Subject& subject) { return !subject.is_cuda(); });
    return all;
}

std::vector<Subject> host_subjects() {
    std::vector<Subject> all = subjects();
    std::erase_if(all, [](const Subject& subject) { return !subject.is_host(); });
    return all;
}

} // namespace test
