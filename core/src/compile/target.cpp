#include "api/access.hpp"
#include "base/bytes/digest.hpp"
#include "base/bytes/fields.hpp"
#include "compile/build.hpp"
#include "runtime/runtime_state.hpp"
#include "worker/workers.hpp"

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
    identity_ = compiler_identity(host.file(), info);
    if (const WorkerConfig& config = runtime.config().workers;
        config.enabled && !info.worker_target.empty()) {
        workers_ = std::make_unique<worker::Workers>(
            worker::Setup{host.file().path, info.worker_target, host.options()}, identity_.hex(),
            config, runtime.logger());
    }
}

TargetState::~TargetState() = default;

Attempt TargetState::run(const plugin::CompileRequest& request, bool in_worker) const {
    std::optional<Attempt> attempt =
        in_worker && workers_ ? workers_->compile(request) : std::nullopt;
    return attempt ? std::move(*attempt) : run_compiler(*compiler_, request);
}

base::Digest compiler_identity(const PluginFile& plugin, const plugin::CompilerInfo& info) {
    return base::ByteWriter()
        .text(plugin.name)
        .text(info.target)
        .text(info.identity)
        .text(plugin.stamp)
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
