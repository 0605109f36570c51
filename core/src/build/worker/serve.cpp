// The worker's side of a parallel build: it loads one plugin, and compiles what it is sent.
#include "build/worker/serve.hpp"

#include "base/files/file.hpp"
#include "base/processes/process.hpp"
#include "build/compiler_identity.hpp"
#include "build/worker/messages.hpp"
#include "loader/plugin_file.hpp"

#include <cstdio>

namespace kiln::detail::worker {
namespace {

using namespace std::chrono_literals;

/// The parent keeps the cache and the log.
class WorkerHost final : public plugin::Host {
public:
    explicit WorkerHost(const Setup& setup) : setup_(setup) {}

    std::optional<std::string> option(std::string_view name) const noexcept override {
        const auto found = setup_.options.find(name);
        return found == setup_.options.end() ? std::nullopt : std::optional(found->second);
    }
    void log(LogLevel /*level*/, std::string_view /*message*/) const noexcept override {}
    void remember(std::string_view /*key*/, std::string_view /*value*/) const noexcept override {}
    std::optional<std::string> recall(std::string_view /*key*/) const noexcept override {
        return std::nullopt;
    }
    std::string file_stamp(std::string_view path) const noexcept override {
        return base::file_stamp(path);
    }

private:
    const Setup& setup_;
};

void serve_jobs(const base::Channel& channel, plugin::Compiler& compiler) {
    // A compiler holds much memory, so a worker that isn't needed goes.
    constexpr std::chrono::seconds idle_time = 15s;
    while (const std::optional<std::string> message = channel.receive(base::after(idle_time))) {
        Job job = decode_job(*message);
        channel.send("", base::after(60s));
        GeneratedFiles files(std::move(job.files));
        job.request.sources = &files;
        job.request.raw_options = job.raw_options;
        job.request.instances = job.instances;
        channel.send(encode(run_compiler(compiler, job.request)), base::after(60s));
    }
}

} // namespace

int serve() {
    const std::optional<base::Channel> parent = base::connect_to_parent();
    if (!parent) {
        static_cast<void>(
            std::fputs("kiln-worker is started by libkiln, for parallel builds\n", stderr));
        return 2;
    }
    const base::Channel& channel = *parent;
    try {
        const Setup setup = decode_setup(channel.receive(base::after(60s)).value_or(""));
        WorkerHost host(setup);
        const PluginFile file = load_plugin(setup.plugin_file);
        std::unique_ptr<plugin::Backend> backend;
        std::unique_ptr<plugin::Compiler> compiler;
        if (!file.plugin->create_backend(host, backend).ok() ||
            !backend->create_compiler(setup.target, compiler).ok()) {
            return 1;
        }
        plugin::CompilerInfo info;
        compiler->describe(info);
        channel.send(compiler_identity(file, info).hex(), base::after(60s));
        serve_jobs(channel, *compiler);
        return 0;
    } catch (const std::exception&) {
        return 1;
    }
}

} // namespace kiln::detail::worker
