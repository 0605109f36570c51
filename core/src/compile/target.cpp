#include "api/access.hpp"
#include "compile/build.hpp"
#include "loader/plugin_host.hpp"

#include <kiln/target.hpp>

namespace kiln {
namespace detail {

TargetState::TargetState(RuntimeState& runtime, const PluginHost& host, DeviceState* device,
                         std::unique_ptr<plugin::Compiler> compiler)
    : runtime_(runtime), device_(device), compiler_(adopt(std::move(compiler))),
      backend_(host.file().name) {
    plugin::CompilerInfo info;
    compiler_->describe(info);
    name_ = backend_ + ':' + info.target;
    native_language_ = info.native_language;
    identity_ = ByteWriter()
                    .text(name_)
                    .text(info.identity)
                    .text(host.file().stamp)
                    .text(library_stamp())
                    .digest();
}

} // namespace detail

const std::string& Target::name() const { return detail::state_of(*this).name(); }

BuildReport Target::compile(const Source& source, const BuildOptions& options) const {
    return detail::Build(detail::state_of(*this), source, options).run(nullptr).report;
}

std::string Target::emit(std::string_view stage, const Source& source,
                         const BuildOptions& options) const {
    return detail::Build(detail::state_of(*this), source, options).emit(stage);
}

} // namespace kiln
