#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"

#include <kiln/kiln.hpp>

#include <mutex>

namespace test {

/// Collects what a runtime logs.
class Log {
public:
    kiln::LogCallback callback();
    std::size_t count(const std::string& part) const;
    std::string text() const;

private:
    struct Lines {
        std::mutex mutex;
        std::vector<std::string> all;
    };
    std::shared_ptr<Lines> lines_ = std::make_shared<Lines>();
};

/// One runtime for all tests that need no settings of their own. KILN_TEST_CHECK sets its checks.
const kiln::Runtime& runtime();

/// A device, or a target with none, and one language that it compiles.
struct Subject {
    std::string selector;
    /// ".cl" or ".cu"
    std::string extension;
    bool has_device = true;

    bool is_cuda() const { return selector.starts_with("cuda"); }
    bool is_host() const { return selector.starts_with("host"); }
    bool is_opencl() const { return selector.starts_with("opencl"); }
    /// Whether it is Kiln's own front end that reads OpenCL C there.
    bool translates() const { return is_cuda() || is_host(); }
    std::string backend() const { return selector.substr(0, selector.find(':')); }
    bool is_cuda_cpp() const { return extension == ".cu"; }
    kiln::Device device(const kiln::Runtime& in = runtime()) const { return in.device(selector); }
    kiln::Target target(const kiln::Runtime& in = runtime()) const;
    /// Whether its diagnostics have a column. If not, a skip is noted.
    bool tells_columns() const;
    /// From tests/kernels.
    kiln::Kernel kernel(const std::string& program, const std::string& name) const;
    /// One line: a kernel `k` that stores `expression` in its one buffer of `type`.
    std::string storing(const std::string& expression, const std::string& type = "int") const;
};

/// Every device present, or those that KILN_TEST_DEVICE selects, with each language. Fails if there
/// is none, or if KILN_TEST_REQUIRE selects none of them.
std::vector<Subject> subjects();
/// The same, and the CUDA compiler also where there is no GPU.
std::vector<Subject> compilers();
std::vector<Subject> opencl_c_subjects();
std::vector<Subject> cuda_cpp_subjects();
/// The devices of the CUDA backend, with CUDA C++.
std::vector<Subject> cuda_gpus();
std::vector<Subject> opencl_c_compilers();
/// The devices of the OpenCL backend.
std::vector<Subject> opencl_drivers();
/// The host and CUDA with OpenCL C; CUDA also where there is no GPU.
std::vector<Subject> translators();
/// Only CUDA of those.
std::vector<Subject> cuda_translators();
/// The host backend, with each language.
std::vector<Subject> host_subjects();

/// Whether its device has doubles. If not, a skip is noted.
bool has_doubles(const Subject& subject);

/// The same for features of OpenCL C. A translator has them all, even with no device.
bool has_features(const Subject& subject, const std::vector<std::string>& features);

/// How many seeds a random test takes: KILN_TEST_SEEDS, or else `usual`.
unsigned random_seeds(unsigned usual);

/// Runs the kernel of `Subject::storing`.
template <class T = int> T stored_by(const kiln::Device& device, const kiln::Program& program) {
    const kiln::Buffer<T> out = device.queue().allocate<T>(1);
    device.queue().launch(program.kernel("k"), {.global = 1}, out);
    return device.queue().download(out).front();
}

/// 0, 1, 2, ...
template <class T> std::vector<T> counting(std::size_t size) {
    std::vector<T> values(size);
    for (std::size_t index = 0; index < size; ++index) {
        values[index] = static_cast<T>(index);
    }
    return values;
}

} // namespace test

/// Runs the rest of the test once for each in `list`, as `subject`.
#define FOR_EACH(list)                                                                             \
    if ((list).empty()) {                                                                          \
        test::skip("nothing here is one of " #list);                                               \
        return;                                                                                    \
    }                                                                                              \
    const test::Subject subject = GENERATE(from_range(list));                                      \
    INFO("on " << subject.selector << " with " << subject.extension)
