#include "cuda/compile/toolkit/toolkit.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"

#include <array>
#include <map>

namespace kiln::cuda {
namespace {

/// Reads "12.9", "12.9.86" or "12".
int dotted_version(std::string_view text) {
    const std::size_t major = base::take_number(text).value_or(0);
    const std::size_t minor =
        base::take_prefix(text, ".") ? base::take_number(text).value_or(0) : 0;
    return major < 1000 && minor < 100 ? static_cast<int>((major * 1000) + (minor * 10)) : 0;
}

/// Windows has no dot in a library's name: 92 is 9.2, 129 is 12.9, and 1210 is 12.10.
int packed_version(std::string_view text) {
    std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
    return digits.size() < 2 ? 0 : dotted_version(digits.insert(digits.size() == 2 ? 1 : 2, "."));
}

/// For each major version, the version and the path of the newest library among `names` that starts
/// with `prefix`.
std::map<int, std::pair<int, std::string>> libraries(const Machine& machine,
                                                     const std::string& folder,
                                                     const std::vector<std::string>& names,
                                                     std::string_view prefix) {
    std::map<int, std::pair<int, std::string>> by_major;
    for (const std::string& name : names) {
        std::string_view rest = name;
        if (base::take_prefix(rest, prefix) && name.find(".alt.") == std::string::npos) {
            const int version = machine.is_windows() ? packed_version(rest) : dotted_version(rest);
            auto& best = by_major[version / 1000];
            best = std::max(best, {version, std::string(folder).append("/").append(name)});
        }
    }
    by_major.erase(0);
    return by_major;
}

/// A toolkit for each major version of NVRTC below `root`, as yet without nvcc and headers.
std::vector<Toolkit> with_nvrtc(const Machine& machine, const std::string& root) {
    const std::vector<const char*> on_linux{"/lib64", "/lib", "/lib/x86_64-linux-gnu",
                                            "/lib/aarch64-linux-gnu", "/cuda_nvrtc/lib"};
    // An application may ship the DLLs beside its program, in no folder of a toolkit.
    const std::vector<const char*> on_windows{
        "/bin", "/bin/x64", "/bin/x86_64", "/Library/bin", "/Library/bin/x64", "/cuda_nvrtc/bin",
        ""};
    const bool is_windows = machine.is_windows();
    std::vector<Toolkit> toolkits;
    for (const char* const name : is_windows ? on_windows : on_linux) {
        const std::string folder = root + name;
        const std::vector<std::string> names =
            machine.list(folder, is_windows ? "nvrtc" : "libnvrtc");
        auto builtins = libraries(machine, folder, names,
                                  is_windows ? "nvrtc-builtins64_" : "libnvrtc-builtins.so.");
        for (const auto& [major, nvrtc] :
             libraries(machine, folder, names, is_windows ? "nvrtc64_" : "libnvrtc.so.")) {
            // Only the built-ins always have the minor version in their name.
            const auto& [builtins_version, builtins_file] = builtins[major];
            const auto& [nvrtc_version, nvrtc_file] = nvrtc;
            if (machine.has(nvrtc_file)) {
                toolkits.push_back(
                    {.root = root,
                     .version = builtins_file.empty() ? nvrtc_version : builtins_version,
                     .nvrtc = nvrtc_file,
                     .builtins = builtins_file});
            }
        }
        if (!toolkits.empty()) {
            break;
        }
    }
    return toolkits;
}

std::vector<std::string> header_folders(const Machine& machine, const std::string& root) {
    for (const char* const name :
         {"/include", "/targets/x86_64-linux/include", "/targets/sbsa-linux/include",
          "/Library/include", "/cuda_runtime/include"}) {
        if (!machine.has(root + name + "/cuda_fp16.h")) {
            continue;
        }
        std::vector<std::string> folders{root + name};
        for (const std::string& more : {folders.front() + "/cccl", root + "/cuda_cccl/include",
                                        root + "/cuda_nvcc/include"}) {
            if (machine.has(more)) {
                folders.push_back(more);
            }
        }
        return folders;
    }
    return {};
}

/// The value of CUDA_VERSION, which stands near the top of cuda.h; 0 if it isn't found.
int version_of_headers(const Machine& machine, const std::vector<std::string>& folders) {
    if (folders.empty()) {
        return 0;
    }
    const clc::SplicedText header(machine.read(folders.front() + "/cuda.h", 32768),
                                  clc::Dialect::cpp);
    clc::Lexer lexer(header);
    for (clc::Lexeme next = lexer.next(); next.kind != clc::Token::Kind::end; next = lexer.next()) {
        if (next.text == "define" && lexer.next().text == "CUDA_VERSION") {
            std::string_view digits = lexer.next().text;
            return static_cast<int>(base::take_number(digits).value_or(0) % 1'000'000);
        }
    }
    return 0;
}

/// The real path of a toolkit's top folder, given that or one of its folders of programs or
/// libraries.
std::string root_of(const Machine& machine, std::string folder) {
    while (folder.size() > 1 && folder.ends_with('/')) {
        folder.pop_back();
    }
    for (const std::string_view part :
         {"/x86_64-linux-gnu", "/aarch64-linux-gnu", "/x64", "/x86_64", "/bin", "/lib", "/lib64",
          "/cuda_nvrtc", "/targets/x86_64-linux", "/targets/sbsa-linux"}) {
        if (folder.ends_with(part)) {
            folder.resize(folder.size() - part.size());
        }
    }
    return machine.real_path(folder + '/').value_or("");
}

} // namespace

std::vector<Toolkit> toolkits_in(const Machine& machine, std::string folder) {
    const std::string root = root_of(machine, std::move(folder));
    if (root.empty()) {
        return {};
    }
    std::vector<Toolkit> toolkits = with_nvrtc(machine, root);
    std::string nvcc = root + (machine.is_windows() ? "/bin/nvcc.exe" : "/bin/nvcc");
    // A link to an nvcc elsewhere is part of that other toolkit.
    const std::optional<std::string> real_nvcc = machine.real_path(nvcc);
    if (!real_nvcc || parent_of(parent_of(*real_nvcc)) != root) {
        nvcc.clear();
    }
    if (toolkits.empty() && nvcc.empty()) {
        return {};
    }
    const std::vector<std::string> headers = header_folders(machine, root);
    const int header_version = version_of_headers(machine, headers);
    bool headers_have_nvrtc = false;
    for (Toolkit& toolkit : toolkits) {
        // One folder may hold the libraries of two versions, but has the headers of one.
        if (header_version == 0 || header_version / 1000 == toolkit.version / 1000) {
            toolkit.include_folders = headers;
            toolkit.nvcc = nvcc;
            headers_have_nvrtc = true;
        }
    }
    if (!headers_have_nvrtc && !nvcc.empty()) {
        toolkits.push_back(
            {.root = root, .version = header_version, .nvcc = nvcc, .include_folders = headers});
    }
    return toolkits;
}

std::string version_text(int version) {
    return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

} // namespace kiln::cuda
