#include "worker/serve.hpp"

#include "compile/target_state.hpp"
#include "loader/plugin_file.hpp"
#include "os/file.hpp"
#include "worker/channel.hpp"
#include "worker/messages.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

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
        return detail::file_stamp(path);
    }

private:
    const Setup& setup_;
};

/// Ends the process, in the middle of a compile too, once the parent is gone. The socket alone
/// doesn't tell, since a child that the parent forked may hold it open.
void watch_parent() {
    std::thread([parent = ::getppid()] {
        pollfd socket{Channel::worker_descriptor, POLLRDHUP, 0};
        while (::poll(&socket, 1, 200) <= 0 && ::getppid() == parent) {
        }
        ::_exit(0);
    }).detach();
}

Channel::Deadline in(std::chrono::seconds time) { return std::chrono::steady_clock::now() + time; }

void serve_jobs(const Channel& channel, plugin::Compiler& compiler) {
    // A compiler holds much memory, so a worker that isn't needed goes.
    constexpr std::chrono::seconds idle_time = 15s;
    while (const std::optional<std::string> message = channel.receive(in(idle_time))) {
        Job job = decode_job(*message);
        channel.send("", in(60s));
        GeneratedFiles files(std::move(job.files));
        job.request.sources = &files;
        job.request.raw_options = job.raw_options;
        job.request.instances = job.instances;
        channel.send(encode(run_compiler(compiler, job.request)), in(60s));
    }
}

} // namespace

int serve() {
    if (struct stat status{};
        ::fstat(Channel::worker_descriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        static_cast<void>(
            std::fputs("kiln-worker is started by libkiln, for parallel builds\n", stderr));
        return 2;
    }
    watch_parent();
    const Channel channel(Channel::worker_descriptor);
    try {
        const Setup setup = decode_setup(channel.receive(in(60s)).value_or(""));
        WorkerHost host(setup);
        const PluginFile file = load_one_plugin(setup.plugin_file);
        std::unique_ptr<plugin::Backend> backend;
        std::unique_ptr<plugin::Compiler> compiler;
        if (!file.plugin->create_backend(host, backend).ok() ||
            !backend->create_compiler(setup.target, compiler).ok()) {
            return 1;
        }
        plugin::CompilerInfo info;
        compiler->describe(info);
        channel.send(compiler_identity(file, info).hex(), in(60s));
        serve_jobs(channel, *compiler);
        return 0;
    } catch (const std::exception&) {
        return 1;
    }
}

} // namespace kiln::detail::worker
