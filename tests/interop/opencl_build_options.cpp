#include "support/devices.hpp"

#include <CL/cl.h>

#include <dlfcn.h>

using namespace test;

namespace {

/// What this thread last gave to clBuildProgram.
std::string& last_build_options() {
    thread_local std::string options;
    return options;
}

} // namespace

/// The plugin finds this before the loader's function of the same name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] cl_int
clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
               void (*notify)(cl_program, void*), void* data) {
    last_build_options() = options != nullptr ? options : "";
    const auto real =
        reinterpret_cast<decltype(&clBuildProgram)>(::dlsym(RTLD_NEXT, "clBuildProgram"));
    return real(program, count, devices, options, notify, data);
}

TEST_CASE("A cached binary is built again with its options", "[cache]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    kiln::Config config = kiln::Config::defaults();
    config.cache.dir = folder / "cache";
    const kiln::Source source = kiln::Source::from_text(subject.storing("3"));
    for (const kiln::Origin origin : {kiln::Origin::compiled, kiln::Origin::cache}) {
        last_build_options().clear();
        const kiln::Device device = subject.device(kiln::Runtime(config));
        const kiln::Program program = device.build(
            source, {.fast_math = true, .raw_options = {{"opencl", {"-cl-denorms-are-zero"}}}});
        CHECK(program.report().origin == origin);
        if (device.backend() == "opencl") {
            CHECK_THAT(last_build_options(), has("-cl-fast-relaxed-math -cl-denorms-are-zero"));
        }
        CHECK(stored_by(device, program) == 3);
    }
}
