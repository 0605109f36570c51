#include "opencl/driver/registered_drivers.hpp"

#include "base/libraries/library.hpp"
#include "base/machine/registry.hpp"
#include "base/machine/system.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

#include <filesystem>
#include <fstream>

namespace kiln::opencl {
namespace {

RegisteredDriver try_driver(const std::string& library, const std::string& named_in) try {
    const base::Library driver(library, base::Library::Binding::at_first_call);
    // A loader finds all else of a driver through one of these.
    const bool is_driver = driver.find("clGetExtensionFunctionAddress") != nullptr ||
                           driver.find("clIcdGetPlatformIDsKHR") != nullptr;
    return {library, named_in, is_driver ? "" : library + " is no OpenCL driver"};
} catch (const base::LibraryError& error) {
    return {library, named_in, error.what()};
}

RegisteredDriver try_entry(const std::filesystem::path& entry) {
    std::ifstream file(entry);
    std::string line;
    std::getline(file, line);
    const std::string library(base::trim(line));
    if (library.empty()) {
        return {library, entry.string(), "it can't be read, or names no library"};
    }
    return try_driver(library, entry.string());
}

} // namespace

std::vector<RegisteredDriver> try_registered_drivers() {
    std::vector<RegisteredDriver> drivers;
    for (const std::filesystem::path& library : base::environment_paths("OCL_ICD_FILENAMES")) {
        drivers.push_back(try_driver(library.string(), "OCL_ICD_FILENAMES"));
    }
    const std::string key = R"(SOFTWARE\Khronos\OpenCL\Vendors)";
    for (const std::string& library : base::registered_names(key)) {
        drivers.push_back(try_driver(library, R"(HKEY_LOCAL_MACHINE\)" + key));
    }
    if (base::this_system == base::System::windows) {
        return drivers;
    }
    // For the loader of Debian and Ubuntu, OCL_ICD_VENDORS may also name one entry or one library.
    const std::filesystem::path folder =
        base::environment("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors");
    const std::filesystem::path vendors =
        base::environment("OCL_ICD_VENDORS").value_or(folder.string());
    std::error_code ignored;
    if (std::filesystem::is_directory(vendors, ignored)) {
        for (const auto& entry : std::filesystem::directory_iterator(vendors, ignored)) {
            if (entry.path().extension() == ".icd") {
                drivers.push_back(try_entry(entry.path()));
            }
        }
    } else if (vendors.extension() == ".icd") {
        drivers.push_back(try_entry(exists(vendors, ignored) ? vendors : folder / vendors));
    } else if (vendors.filename().string().find(".so") != std::string::npos) {
        drivers.push_back(try_driver(vendors.string(), "OCL_ICD_VENDORS"));
    }
    return drivers;
}

} // namespace kiln::opencl
