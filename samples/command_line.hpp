#pragma once

#include <kiln/kiln.hpp>

#include <CLI/CLI.hpp>

namespace samples {

/// A sample's options, with --device and --config among them.
class CommandLine {
public:
    CommandLine(const std::string& name, const std::string& description) : app(description, name) {
        app.allow_windows_style_options(/*value=*/false);
        app.option_defaults()->always_capture_default();
        app.add_option("--device", selector_, "Such as cuda, gpu or opencl:1");
        app.add_option("--config", config_file_, "The configuration to load");
    }

    /// The configuration that --config and --device ask for. Throws ConfigError.
    kiln::Config config() const {
        kiln::Config loaded =
            config_file_.empty() ? kiln::Config() : kiln::Config::load(config_file_);
        loaded.device = selector_.empty() ? loaded.device : selector_;
        return loaded;
    }

    /// Parses the arguments, and runs `work`. Returns the exit status: 0, or 2 for a wrong option
    /// or configuration, or 1 for any other error.
    int run(int argc, char** argv, const std::function<void()>& work) {
        try {
            app.parse(argc, argv);
            work();
            return 0;
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        } catch (const std::exception& error) {
            std::cerr << app.get_name() + ": " + error.what() + '\n';
            return dynamic_cast<const kiln::ConfigError*>(&error) != nullptr ? 2 : 1;
        }
    }

    /// A sample adds its own options here.
    CLI::App app;

private:
    std::string selector_;
    std::string config_file_;
};

} // namespace samples
