#include "core/types/kernel_layouts.hpp"

#include "core/types/cuda_interface.hpp"
#include "core/types/layout_checks.hpp"
#include "core/types/opencl_interface.hpp"

#include <kiln/detail/layout_checks.hpp>

namespace kiln::types {
namespace {

/// The front end has read the source without the device's own macros. So the program is built
/// again, with `checks` after one of its files.
void confirm(const Device& device, std::vector<Source> files, std::size_t file,
             BuildOptions options, const std::string& checks) {
    const std::shared_ptr<const Snapshot> snapshot = files[file].snapshot();
    files[file] = snapshot ? followed_by(*snapshot, checks)
                           : Source::join({files[file], Source::from_text(checks)});
    options.no_warnings = true;
    options.warnings_as_errors = false;
    const std::string difference =
        detail::failed_layout_check([&] { device.build(Source::link(files), options); });
    if (!difference.empty()) {
        throw UnknownLayout("this device's macros change the struct: " + difference);
    }
}

Interface::Kernel read_kernel(const Device& device, const std::vector<Source>& files,
                              const BuildOptions& options, const Signature& wanted) {
    const Runtime runtime = device.runtime();
    const std::string& standard =
        options.standard.empty() ? runtime.config().build.standard : options.standard;
    for (std::size_t file = 0; file < files.size(); ++file) {
        const Preprocessed source = runtime.preprocess(files[file], options);
        if (is_cuda_cpp(source.snapshot)) {
            return read_cuda_kernel(device, source, options, wanted);
        }
        for (Interface::Kernel& kernel :
             read_opencl_program(source.text, standard).interface.kernels) {
            if (kernel.name == wanted.name) {
                confirm(device, files, file, options, layout_checks({&kernel, 1}, source.snapshot));
                return std::move(kernel);
            }
        }
    }
    throw UnknownLayout("without this device's macros, the source has no such kernel");
}

} // namespace

KernelLayouts::KernelLayouts(const Device& device, std::vector<Source> files,
                             const BuildOptions& options, const Signature& kernel) try
    : layouts_(kernel.parameters.size()) {
    // A name with no extension may stand for another file on this device than it does elsewhere.
    const std::vector<Source::Part>& parts = files.front().parts();
    if (parts.size() == 1 && !parts.front().text && kernel.file.ends_with(".cu") &&
        !std::filesystem::path(parts.front().name).has_extension()) {
        files.front() = Source(parts.front().name + ".cu");
    }
    const std::vector<Interface::Parameter> read =
        read_kernel(device, files, options, kernel).parameters;
    for (std::size_t index = 0; index < read.size() && read.size() == layouts_.size(); ++index) {
        if (read[index].type->size == kernel.parameters[index].element.size) {
            layouts_[index] = read[index].type;
        }
    }
} catch (const Error& error) {
    throw UnknownLayout(error.what());
}

LayoutPtr KernelLayouts::of(std::size_t parameter) const {
    if (!layouts_.at(parameter)) {
        throw UnknownLayout("this device gives the struct another size than others do");
    }
    return layouts_[parameter];
}

} // namespace kiln::types
