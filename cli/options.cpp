#include "cli/options.hpp"

#include "base/text/words.hpp"

#include <kiln/detail/build_flags.hpp>
#include <kiln/runtime.hpp>

#include <CLI/CLI.hpp>

namespace kiln::cli {
namespace {

template <class Value>
CLI::Option* add_optional(CLI::App& app, const std::string& name, std::optional<Value>& value,
                          const std::string& help) {
    return app.add_option_function<Value>(
        name, [&value](const Value& given) { value = given; }, help);
}

/// An option that may be repeated. It takes one value each time, so that it swallows no file name.
CLI::Option* add_repeated(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                          const std::string& help) {
    return app.add_option(name, values, help)->allow_extra_args(false);
}

class Parser {
public:
    Parser() {
        // Else, on Windows, a path that starts with a slash would be taken for an option.
        app_.allow_windows_style_options(/*value=*/false);
        app_.set_version_flag("--version", std::string("kiln ") + version());
        app_.footer("Exit status: 0 done, 1 the work failed, 2 a wrong call or configuration.");
        app_.require_subcommand(0, 1);
        add_json(
            add_command(app_, "devices", "List the devices, and why each other backend is absent"));
        add_json(add_command(app_, "config", "Show each setting and where it came from"));
        add_json(
            add_command(app_, "doctor",
                        "Examine the plugins, drivers, toolkits and devices, and say what to fix"));
        add_build();
        add_run();
        add_tune();
        add_wrap();
        add_bundle();
        CLI::App& cache = *app_.add_subcommand("cache", "Look at or empty the program cache");
        cache.require_subcommand(1)->fallthrough(false);
        add_config_options(cache);
        add_json(add_command(cache, "stats", "Show what the cache holds"));
        add_json(add_command(cache, "clear", "Delete Kiln's own files from the cache"));
    }

    std::variant<Options, int> parse(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? exit_done : exit_wrong_call;
        }
        const CLI::App* command = &app_;
        while (!command->get_subcommands().empty()) {
            command = command->get_subcommands().front();
            options_.command += (options_.command.empty() ? "" : " ") + command->get_name();
        }
        if (command == &app_) {
            std::cerr << app_.help();
            return exit_wrong_call;
        }
        options_.build.include_roots.assign(include_roots_.begin(), include_roots_.end());
        read_macros(*command);
        read_raw_options();
        read_option_strings();
        return options_;
    }

private:
    void add_config_options(CLI::App& command) {
        add_optional(command, "--config", options_.config_file, "The configuration to load")
            ->type_name("FILE");
        add_optional(command, "--device", options_.device, "Such as cuda, gpu or opencl:1")
            ->type_name("SELECTOR");
    }

    CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& help) {
        CLI::App& command = *parent.add_subcommand(name, help);
        add_config_options(command);
        return command;
    }

    void add_json(CLI::App& command) { command.add_flag("--json", options_.json, "Print JSON"); }

    void add_check(CLI::App& command) {
        command.add_flag("--check{1}", options_.check,
                         "Look for mistakes inside kernels; --check=bounds,races picks some");
    }

    void add_preprocessor_options(CLI::App& command) {
        add_repeated(command, "-I", include_roots_, "Search this folder for headers")
            ->type_name("DIR");
        add_repeated(command, "-D", defines_, "Define a macro")->type_name("NAME[=VALUE]");
        add_repeated(command, "-U", undefines_, "Undefine a macro")->type_name("NAME");
    }

    void add_instances(CLI::App& command) {
        add_repeated(command, "--instantiate", options_.build.instantiate,
                     "Put an instance of a CUDA C++ kernel template in the program")
            ->type_name("NAME<...>");
    }

    void add_build_options(CLI::App& command) {
        add_preprocessor_options(command);
        command.add_option("--std", options_.build.standard, "The version of OpenCL C")
            ->check(CLI::IsMember({"CL1.2", "CL2.0", "CL3.0"}));
        add_repeated(command, "--options", option_strings_, "Options as clBuildProgram takes them")
            ->type_name("TEXT");
        add_repeated(command, "--link", options_.linked,
                     "Link this file of OpenCL C with each FILE")
            ->type_name("FILE");
        add_repeated(command, "--raw", raw_options_, "Pass an option to one backend's compiler")
            ->type_name("BACKEND=OPTION");
        add_instances(command);
        for (const detail::BuildFlag& flag : detail::build_flags) {
            command.add_flag_callback(
                std::string(flag.arguments), [this, &flag] { options_.build.*flag.option = true; },
                std::string(flag.help));
        }
    }

    void add_build() {
        CLI::App& build = add_command(app_, "build", "Compile programs, and list their kernels");
        build.add_option("FILE", options_.files, "A .cl or .cu file")->required();
        add_build_options(build);
        add_check(build);
        add_optional(build, "--target", options_.target,
                     "Compile for a device that needn't be here: cuda:sm_90 or host")
            ->type_name("TARGET")
            ->excludes("--device");
        add_optional(build, "--emit", options_.emit,
                     "Print what the compiler is given, its PTX, or its assembly for the host")
            ->check(CLI::IsMember({"source", "ptx", "assembly"}));
        add_json(build);
    }

    CLI::App& add_launch_command(const std::string& name, const std::string& help) {
        CLI::App& run = add_command(app_, name, help);
        run.add_option_function<std::string>(
               "FILE", [this](const std::string& file) { options_.files = {file}; },
               "A .cl or .cu file")
            ->required();
        run.add_option("KERNEL", options_.kernel, "The kernel's name")->required();
        run.add_option("ARGUMENT", options_.arguments,
                       "One per parameter: a=2.5, x=[1,2,3], x=@x.npy, y=zeros:1024, s=local:256, "
                       "p=null, image=@a.npy, sampler=linear,clamp")
            ->type_name("NAME=VALUE");
        add_optional(run, "--global", options_.global, "The number of work-items")
            ->type_name("X[,Y[,Z]]");
        add_optional(run, "--local,--block", options_.local, "The size of a group")
            ->type_name("X[,Y[,Z]]");
        add_optional(run, "--offset", options_.offset, "The first global id")
            ->type_name("X[,Y[,Z]]");
        add_optional(run, "--grid", options_.grid, "The number of groups, in place of --global")
            ->type_name("X[,Y[,Z]]")
            ->excludes("--global")
            ->excludes("--offset")
            ->needs("--local");
        run.add_option("--shared-memory", options_.shared_memory,
                       "Dynamic shared memory, for CUDA C++")
            ->type_name("BYTES");
        add_build_options(run);
        add_check(run);
        return run;
    }

    void add_run() {
        CLI::App& run = add_launch_command("run", "Compile a program and run one kernel");
        add_repeated(run, "--print", options_.print, "Print a buffer afterwards")
            ->type_name("NAME");
        add_repeated(run, "--save", options_.save, "Save a buffer afterwards")
            ->type_name("NAME=FILE.npy");
        run.add_option("--repeat", options_.repeat,
                       "Then run it this many times more, and print its median time")
            ->type_name("COUNT")
            ->check(CLI::Range(1, 1'000'000));
        run.add_flag("--watch", options_.watch,
                     "Run again whenever a source changes, until interrupted");
    }

    void add_tune() {
        CLI::App& tune =
            add_launch_command("tune", "Find the fastest macros and local size for a kernel");
        add_repeated(tune, "--try", options_.try_defines,
                     "The values of a macro; the first is the reference's")
            ->type_name("NAME=VALUE,...");
        add_repeated(tune, "--try-local", options_.try_locals, "A size of group")
            ->type_name("X[,Y[,Z]]");
        add_optional(tune, "--per-item", options_.per_item,
                     "Divide --global by these macros or numbers")
            ->type_name("X[,Y[,Z]]");
        tune.add_flag("--round-up", options_.round_up, "Round the range up to whole groups");
        add_optional(tune, "--tolerance", options_.tolerance,
                     "For floating results, as a share of the largest");
        tune.add_flag("--again", options_.again, "Tune even if a result is remembered");
        add_json(tune);
    }

    void add_output(CLI::App& command, const std::string& help) {
        add_optional(command, "-o,--output", options_.output, help)->type_name("FILE");
        add_optional(command, "--depfile", options_.depfile,
                     "Write what it depends on, for a build tool")
            ->type_name("FILE")
            ->needs("--output");
    }

    void add_wrap() {
        CLI::App& wrap =
            add_command(app_, "wrap", "Generate a C++ class with a typed method for each kernel");
        wrap.add_option("FILE", options_.files, "A .cl or .cu file")->required();
        add_output(wrap, "The header to write; else it is printed");
        add_optional(wrap, "--class", options_.class_name, "Else it is named after the file")
            ->type_name("NAME");
        add_optional(wrap, "--namespace", options_.name_space, "Else the global one")
            ->type_name("NAME");
        add_preprocessor_options(wrap);
        add_instances(wrap);
    }

    void add_bundle() {
        CLI::App& bundle =
            add_command(app_, "bundle", "Compile programs ahead of time into one file");
        bundle.add_option("FILE", options_.files,
                          "A .cl or .cu file, named as the application names it");
        add_output(bundle, "The bundle to write");
        add_repeated(bundle, "--target", options_.targets,
                     "Such as cuda:sm_90, cuda:compute_80 for PTX, or host for any CPU. With none, "
                     "or with --device, the device is one")
            ->type_name("TARGET");
        bundle.add_flag("--with-sources", options_.with_sources, "Put the sources in too");
        add_optional(bundle, "--list", options_.list, "Only show what this bundle has")
            ->type_name("BUNDLE")
            ->excludes("FILE")
            ->excludes("--output");
        add_build_options(bundle);
        add_json(bundle);
    }

    /// The command's own arguments win over them.
    void read_option_strings() {
        BuildOptions& own = options_.build;
        const BuildOptions given = BuildOptions::parse(base::join(option_strings_, " "));
        detail::inherit_macros(own, given);
        own.include_roots.insert(own.include_roots.end(), given.include_roots.begin(),
                                 given.include_roots.end());
        own.standard = own.standard.empty() ? given.standard : own.standard;
        for (const detail::BuildFlag& flag : detail::build_flags) {
            own.*flag.option = flag.is_on(given) ? given.*flag.option : own.*flag.option;
        }
        for (const auto& [backend, words] : given.raw_options) {
            std::vector<std::string>& all = own.raw_options[backend];
            all.insert(all.begin(), words.begin(), words.end());
        }
    }

    /// As for a C compiler, the last -D or -U of a macro wins.
    void read_macros(const CLI::App& command) {
        auto define = defines_.begin();
        auto undefine = undefines_.begin();
        for (const CLI::Option* option : command.parse_order()) {
            if (option->check_sname("D") && define != defines_.end()) {
                const std::size_t equals = define->find('=');
                const std::string name = define->substr(0, equals);
                options_.build.defines[name] =
                    equals == std::string::npos ? "1" : define->substr(equals + 1);
                std::erase(options_.build.undefines, name);
                ++define;
            } else if (option->check_sname("U") && undefine != undefines_.end()) {
                options_.build.undefines.push_back(*undefine++);
            }
        }
    }

    void read_raw_options() {
        for (const std::string& text : raw_options_) {
            const std::size_t equals = text.find('=');
            if (equals == std::string::npos || text.starts_with('-')) {
                throw UsageError("--raw takes BACKEND=OPTION, but got '" + text + "'");
            }
            options_.build.raw_options[text.substr(0, equals)].push_back(text.substr(equals + 1));
        }
    }

    CLI::App app_{"Compiles and runs OpenCL C and CUDA C++ kernels.", "kiln"};
    Options options_;
    std::vector<std::string> include_roots_;
    std::vector<std::string> defines_;
    std::vector<std::string> undefines_;
    std::vector<std::string> raw_options_;
    std::vector<std::string> option_strings_;
};

} // namespace

Config load_config(const Options& options) {
    Config config = options.config_file ? Config::load(*options.config_file) : Config();
    config.device = options.device.value_or(config.device);
    config.check = options.check ? Checks::parse(*options.check) : config.check;
    return config;
}

std::variant<Options, int> parse_command_line(int argc, char** argv) {
    return Parser().parse(argc, argv);
}

} // namespace kiln::cli
