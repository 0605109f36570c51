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

RegisteredDriver try_driver(const std::string& library, const std::string& named_in) {
    void* const handle = ::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) {
        return {library, named_in, ::dlerror()}; // NOLINT(concurrency-mt-unsafe): per thread
    }
    // A loader finds all else of a driver through one of these.
    const bool is_driver = ::dlsym(handle, "clGetExtensionFunctionAddress") != nullptr ||
                           ::dlsym(handle, "clIcdGetPlatformIDsKHR") != nullptr;
    return {library, named_in, is_driver ? "" : library + " is no OpenCL driver"};
}

RegisteredDriver try_entry(const std::filesystem::path& entry) {
    std::ifstream file(entry);
    std::string line;
    std::getline(file, line);
    const std::string library(shared::trim(line));
    if (library.empty()) {
        return {library, entry.string(), "it can't be read, or names no library"};
    }
    return try_driver(library, entry.string());
}

} // namespace

std::vector<RegisteredDriver> try_registered_drivers() {
    std::vector<RegisteredDriver> drivers;
    const std::string libraries = variable("OCL_ICD_FILENAMES", "");
    for (const std::string_view library : shared::split(libraries, ':')) {
        if (!library.empty()) {
            drivers.push_back(try_driver(std::string(library), "OCL_ICD_FILENAMES"));
        }
    }
    // For the loader of Debian and Ubuntu, OCL_ICD_VENDORS may also name one entry or one library.
    const std::filesystem::path folder = variable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const std::filesystem::path vendors = variable("OCL_ICD_VENDORS", folder.c_str());
    std::error_code ignored;
    if (std::filesystem::is_directory(vendors, ignored)) {
        for (const auto& entry : std::filesystem::directory_iterator(vendors, ignored)) {
            if (entry.path().extension() == ".icd") {
                drivers.push_back(try_entry(entry.path()));
            }
        }
    } else if (vendors.extension() == ".icd") {
        drivers.push_back(try_entry(exists(vendors, ignored) ? vendors : folder / vendors));
    } else if (vendors.filename().native().find(".so") != std::string::npos) {
        drivers.push_back(try_driver(vendors, "OCL_ICD_VENDORS"));
    }
    return drivers;
}

} // namespace kiln::opencl
