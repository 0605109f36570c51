#include "build/target_state.hpp"

#include "build/compiler_identity.hpp"

namespace kiln::detail {

TargetState::TargetState(const BuildContext& context, const PluginHost& plugin,
                         std::unique_ptr<plugin::Compiler> compiler, CompilersDevice device)
    : context_(context), device_(std::move(device)), compiler_(adopt(std::move(compiler))),
      backend_(plugin.file().name) {
    plugin::CompilerInfo info;
    compiler_->describe(info);
    name_ = backend_ + ':' + info.target;
    native_language_ = info.native_language;
    takes_language_options_ = info.takes_language_options;
    identity_ = compiler_identity(plugin.file(), info);
    if (context.workers.enabled && !info.worker_target.empty()) {
        workers_ = std::make_unique<worker::Workers>(
            worker::Setup{plugin.file().path, info.worker_target, plugin.options()},
            identity_.hex(), context.workers, context.logger);
    }
}

Attempt TargetState::run(const plugin::CompileRequest& request, CompileIn where) const {
    if (device_.open) {
        device_.open();
    }
    const bool uses_worker = where == CompileIn::worker && workers_;
    std::optional<Attempt> attempt = uses_worker ? workers_->compile(request) : std::nullopt;
    return attempt ? std::move(*attempt) : run_compiler(*compiler_, request);
}

} // namespace kiln::detail
