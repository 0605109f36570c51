#include "cli/values/parameter_layouts.hpp"

#include "cli/types/cuda_interface.hpp"
#include "cli/types/layout_checks.hpp"
#include "cli/types/opencl_interface.hpp"

#include <kiln/detail/layout_checks.hpp>

#include <fmt/core.h>

namespace kiln::cli {
namespace {

[[noreturn]] void fail_to_find_fields(const std::string& cause) {
    throw UsageError(fmt::format("its fields are not known, so it only takes its bytes, as "
                                 "@FILE.npy of uint8: {}",
                                 cause));
}

} // namespace

ParameterLayouts::ParameterLayouts(Device device, const Options& options, BuildOptions build,
                                   Signature kernel)
    : device_(std::move(device)), files_(options.linked), build_(std::move(build)),
      kernel_(std::move(kernel)) {
    // A name with no extension may stand for another file on this device than it does elsewhere.
    const std::string& name = options.files.front();
    const bool is_cuda =
        !std::filesystem::path(name).has_extension() && kernel_.file.ends_with(".cu");
    files_.insert(files_.begin(), is_cuda ? name + ".cu" : name);
}

LayoutPtr ParameterLayouts::of(std::size_t parameter) {
    try {
        if (!read_) {
            read_ = read();
        }
    } catch (const Error& error) {
        fail_to_find_fields(error.what());
    }
    if (read_->parameters.size() != kernel_.parameters.size() ||
        read_->parameters[parameter].type->size != kernel_.parameters[parameter].element.size) {
        fail_to_find_fields("this device gives the struct another size than others do");
    }
    return read_->parameters[parameter].type;
}

Interface::Kernel ParameterLayouts::read() const {
    const Runtime runtime = device_.runtime();
    const std::string& standard =
        build_.standard.empty() ? runtime.config().build.standard : build_.standard;
    for (std::size_t file = 0; file < files_.size(); ++file) {
        const Preprocessed source = runtime.preprocess(files_[file], build_);
        if (is_cuda_cpp(source.snapshot)) {
            return read_cuda_kernel(device_, source, build_, kernel_);
        }
        for (Interface::Kernel& kernel :
             read_opencl_program(source.text, standard).interface.kernels) {
            if (kernel.name == kernel_.name) {
                confirm(layout_checks({&kernel, 1}, source.snapshot), file);
                return std::move(kernel);
            }
        }
    }
    fail_to_find_fields("without this device's macros, the source has no such kernel");
}

/// The front end has read the source without the device's own macros.
void ParameterLayouts::confirm(const std::string& checks, std::size_t file) const {
    std::vector<Source> sources(files_.begin(), files_.end());
    sources[file] = Source::join({files_[file], Source::from_text(checks)});
    BuildOptions quiet = build_;
    quiet.no_warnings = true;
    quiet.warnings_as_errors = false;
    const std::string difference =
        detail::failed_layout_check([&] { device_.build(Source::link(sources), quiet); });
    if (!difference.empty()) {
        fail_to_find_fields("this device's macros change the struct: " + difference);
    }
}

} // namespace kiln::cli
