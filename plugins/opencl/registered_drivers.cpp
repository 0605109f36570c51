#include "opencl/registered_drivers.hpp"

#include "shared/text.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace kiln::opencl {
namespace {

std::string variable(const char* name, const char* otherwise) {
    const char* const value = std::getenv(name); // NOLINT(concurrency-mt-unsafe)
    return value != nullptr && *value != '\0' ? value : otherwise;
}

void try_driver(const std::string& library, const std::string& named_in,
                plugin::Findings& findings) {
    if (::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr) {
        findings.add({.grade = Grade::problem,
                      .topic = "driver",
                      .subject = named_in,
                      .detail = ::dlerror(), // NOLINT(concurrency-mt-unsafe): per thread
                      .fix = "install that OpenCL driver, or remove its entry"});
    }
}

} // namespace

void report_broken_drivers(plugin::Findings& findings) {
    const std::string libraries = variable("OCL_ICD_FILENAMES", "");
    for (const std::string_view library : shared::split(libraries, ':')) {
        try_driver(std::string(library), "OCL_ICD_FILENAMES", findings);
    }
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(
             variable("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"), ignored)) {
        std::ifstream file(entry.path());
        if (std::string library;
            entry.path().extension() == ".icd" && std::getline(file, library)) {
            try_driver(std::string(shared::trim(library)), entry.path().string(), findings);
        }
    }
}

} // namespace kiln::opencl
