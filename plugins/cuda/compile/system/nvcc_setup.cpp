#include "cuda/compile/system/nvcc_setup.hpp"

#include "base/bytes/fields.hpp"
#include "base/files/file.hpp"
#include "base/files/temporary_folder.hpp"
#include "base/processes/find_program.hpp"
#include "base/processes/run_tool.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/system/declared_names.hpp"
#include "cuda/compile/system/header_watch.hpp"
#include "cuda/compile/toolkit/machine.hpp"

#include <fmt/core.h>

namespace kiln::cuda {
namespace {

constexpr const char* nvcc_input = "nvcc";
constexpr std::string_view program_prefix = "program ";
constexpr const char* no_stamp = "unknown";

/// Those of `options` that choose nvcc's C++ compiler.
std::vector<std::string> compiler_choices(std::span<const std::string> options) {
    std::vector<std::string> choices;
    bool is_value = false;
    for (const std::string& option : options) {
        if (is_value || option.starts_with("-ccbin") || option.starts_with("--compiler-bindir")) {
            choices.push_back(option);
        }
        is_value = base::is_one_of(option, {"-ccbin", "--compiler-bindir"});
    }
    return choices;
}

/// The program of a command line in a verbose log, such as `"/opt/my gcc"/g++ -E a.cu`.
std::string program_of(std::string_view command) {
    std::string program(base::trim(command.substr(0, command.find(" -"))));
    std::erase(program, '"');
    return program;
}

/// A verbose log, less the commands that nvcc shows.
std::string complaints_in(std::string_view log) {
    std::vector<std::string> lines;
    for (const std::string_view line : base::split(log, '\n')) {
        if (!line.starts_with('#') && !base::trim(line).empty()) {
            lines.emplace_back(base::trim(line));
        }
    }
    return lines.empty() ? "it names no folders of headers" : base::join(lines, "; ");
}

} // namespace

std::string NvccSetup::Survey::encode() const {
    base::ByteWriter out;
    out.list(folders, [&](const std::string& folder) { out.text(folder); });
    out.list(inputs, [&](const kit::Input& input) { out.text(input.name).text(input.stamp); });
    return out.bytes();
}

NvccSetup::Survey NvccSetup::Survey::decode(std::string_view bytes) try {
    base::ByteReader in(bytes);
    Survey survey;
    in.list(survey.folders, [&](std::string& folder) { folder = in.text(); });
    in.list(survey.inputs, [&](kit::Input& input) { input = {in.text(), in.text()}; });
    return survey;
} catch (const std::out_of_range&) {
    return {};
}

std::string NvccSetup::failure() { return survey().failure; }

bool NvccSetup::has_header(std::string_view name) {
    return std::ranges::any_of(survey().folders, [&](const std::string& folder) {
        const auto status =
            base::status_of(fmt::format("{}/{}", folder, name), base::Links::follow);
        return status && status->kind == base::FileStatus::Kind::regular;
    });
}

bool NvccSetup::declares(std::string_view name) {
    const std::string key = "names of " + survey().encode();
    const std::lock_guard lock(mutex_);
    if (names_.empty()) {
        names_ = host_.recall(key).value_or("");
    }
    if (names_.empty()) {
        // nvcc includes the other C headers by itself.
        std::string text;
        for (const char* header : {"float.h", "inttypes.h", "stdalign.h", "stdarg.h", "stddef.h"}) {
            text += fmt::format("#include <{}>\n", header);
        }
        std::string log;
        const std::string preprocessed = preprocess(text, {"-Xcompiler", "-dD"}, log);
        if (preprocessed.empty()) {
            return false;
        }
        names_ = declared_names(preprocessed);
        host_.remember(key, names_);
    }
    return names_.find(fmt::format(" {} ", name)) != base::npos;
}

std::vector<kit::Input> NvccSetup::inputs_of(const std::set<std::string>& headers,
                                             std::span<const std::string> options,
                                             std::chrono::system_clock::time_point start) {
    Survey found = survey(compiler_choices(options));
    if (found.folders.empty() || headers.empty()) {
        return {{nvcc_input, no_stamp}};
    }
    std::vector<kit::Input> inputs = std::move(found.inputs);
    for (const std::string& path : paths_to_watch(headers, found.folders)) {
        const std::string stamp = stamp_of(path);
        // The stamp is of now, and nvcc may have read what was there before.
        const auto status = base::status_of(path, base::Links::follow);
        const bool has_changed = status ? status->modified > start &&
                                              status->modified <= std::chrono::system_clock::now()
                                        : headers.contains(path);
        inputs.push_back({path, has_changed ? no_stamp : stamp});
    }
    return inputs;
}

std::string NvccSetup::stamp_of(std::string_view input) const {
    if (input == nvcc_input) {
        std::string stamp =
            host_.file_stamp(nvcc_) + '\n' + host_.file_stamp(parent_of(nvcc_) + "/nvcc.profile");
        for (const char* variable :
             {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "INCLUDES",
              "SYSTEM_INCLUDES", "CUDAFE_FLAGS", "PTXAS_FLAGS", "CPATH", "CPLUS_INCLUDE_PATH",
              "COMPILER_PATH", "GCC_EXEC_PREFIX"}) {
            stamp += '\n' + this_machine().variable(variable);
        }
        return stamp;
    }
    if (base::take_prefix(input, program_prefix)) {
        // nvcc puts its own folder before PATH.
        const auto on_path = base::find_program(std::string(input));
        return host_.file_stamp(fmt::format("{}/{}", parent_of(nvcc_), input)) + '\n' +
               (on_path ? on_path->string() + '\n' + host_.file_stamp(on_path->string()) : "");
    }
    const auto status = base::status_of(input, base::Links::follow);
    if (!status) {
        return {};
    }
    return status->kind == base::FileStatus::Kind::regular ? host_.file_stamp(input) : "folder";
}

NvccSetup::Survey NvccSetup::survey(const Words& options) {
    const std::lock_guard lock(mutex_);
    Survey& known = surveys_[options];
    if (is_current(known)) {
        return known;
    }
    const std::string key = fmt::format("survey of {} {} {}", stamp_of(nvcc_input),
                                        stamp_of("program gcc"), base::join(options));
    known = Survey::decode(host_.recall(key).value_or(""));
    if (!is_current(known)) {
        known = make_survey(options);
        if (known.failure.empty()) {
            host_.remember(key, known.encode());
        }
    }
    return known;
}

bool NvccSetup::is_current(const Survey& survey) const {
    return !survey.inputs.empty() && std::ranges::all_of(survey.inputs, [&](const auto& input) {
        return stamp_of(input.name) == input.stamp;
    });
}

NvccSetup::Survey NvccSetup::make_survey(Words options) const {
    options.insert(options.end(), {"--verbose", "-Xcompiler", "-v"});
    std::string log;
    preprocess("", options, log);

    Survey survey;
    // Without a compiler of another name in the log, it is gcc that was looked for.
    std::set<std::string> inputs{nvcc_input, "program gcc"};
    bool is_in_list = false;
    // A relative folder is in nvcc's working directory, which only has Kiln's files.
    for (std::string_view line : base::split(log, '\n')) {
        if (line.ends_with("search starts here:") || line == "End of search list.") {
            is_in_list = line.ends_with(':');
        } else if (is_in_list && line.starts_with(" /")) {
            survey.folders.emplace_back(line.substr(1));
        } else if (base::take_prefix(line, "ignoring nonexistent directory \"") &&
                   line.starts_with('/')) {
            inputs.emplace(line.substr(0, line.rfind('"')));
        } else if (line.find(" -E ") != base::npos &&
                   (base::take_prefix(line, "#$ ") || line.starts_with(' '))) {
            // nvcc starts the compiler's driver, and that its preprocessor.
            const std::string program = program_of(line);
            inputs.insert(program.starts_with('/') ? program
                                                   : std::string(program_prefix) + program);
        }
    }
    for (const std::string& input : inputs) {
        survey.inputs.push_back({input, stamp_of(input)});
    }
    survey.failure = survey.folders.empty() ? complaints_in(log) : "";
    return survey;
}

std::string NvccSetup::preprocess(std::string_view text, const Words& options,
                                  std::string& log) const try {
    const base::TemporaryFolder folder;
    base::File(folder.path() / "survey.cu", base::File::Use::create).write(text);
    Words command{nvcc_, "--preprocess", "survey.cu", "--output-file", "survey.ii"};
    command.insert(command.end(), options.begin(), options.end());
    const auto result = base::run_tool(std::move(command), folder.path(), time_limit_);
    log = result ? result->output : "it was stopped at 'options.cuda.nvcc_timeout_ms'";
    return this_machine().read((folder.path() / "survey.ii").string(), PTRDIFF_MAX);
} catch (const std::system_error& error) {
    log = error.what();
    return {};
}

} // namespace kiln::cuda
