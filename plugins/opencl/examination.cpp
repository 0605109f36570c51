#include "opencl/examination.hpp"

#include "opencl/driver/platforms.hpp"
#include "opencl/driver/registered_drivers.hpp"

namespace kiln::opencl {
namespace {

void report_platform(cl_platform_id platform, plugin::Findings& findings) {
    const auto text = [&](cl_platform_info name) {
        return query<std::string>(clGetPlatformInfo, platform, name);
    };
    const std::string file = driver_library(platform);
    const bool is_empty = devices_of(platform).empty();
    findings.add(
        {.grade = is_empty ? Grade::note : Grade::ok,
         .topic = "driver",
         .subject = "opencl",
         .detail = text(CL_PLATFORM_NAME) + ", " + text(CL_PLATFORM_VERSION) +
                   (file.empty() ? "" : ", from " + file) + (is_empty ? ", with no devices" : ""),
         .fix = is_empty
                    ? "if the machine has its hardware, check that you may open the device files"
                    : ""});
    for (cl_device_id id : devices_of(platform)) {
        if (const std::string objection = why_unusable(id); !objection.empty()) {
            findings.add({.grade = Grade::note,
                          .topic = "driver",
                          .subject = "opencl",
                          .detail = device_info<std::string>(id, CL_DEVICE_NAME) + ' ' + objection,
                          .fix = "to use that device, look for a newer driver"});
        }
    }
}

void report_broken_drivers(plugin::Findings& findings) {
    for (const RegisteredDriver& driver : try_registered_drivers()) {
        if (!driver.failure.empty()) {
            findings.add({.grade = Grade::problem,
                          .topic = "driver",
                          .subject = driver.named_in,
                          .detail = driver.failure,
                          .fix = "install that OpenCL driver, or remove its entry"});
        }
    }
}

} // namespace

void examine_installation(std::span<const cl_platform_id> platforms, plugin::Findings& findings) {
    static_cast<void>(plugin::guard([&] { report_broken_drivers(findings); }));
    if (platforms.empty()) {
        findings.add({.grade = Grade::note,
                      .topic = "driver",
                      .subject = "opencl",
                      .detail = "the ICD loader found no driver that works",
                      .fix = "install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU"});
    }
    for (cl_platform_id platform : platforms) {
        const plugin::Status status = plugin::guard([&] { report_platform(platform, findings); });
        if (!status.ok()) {
            findings.add({.grade = Grade::problem,
                          .topic = "driver",
                          .subject = "opencl",
                          .detail = status.failure().message,
                          .fix = "install that driver again"});
        }
    }
}

} // namespace kiln::opencl
