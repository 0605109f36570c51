#include "support/catch.hpp"

#include <cuda/compile/toolkit/architecture.hpp>
#include <cuda/compile/toolkit/search.hpp>
#include <kiln/plugin/status.hpp>

#include <array>
#include <map>
#include <set>

using namespace test;
using kiln::cuda::CompilerChoice;
using kiln::cuda::ToolkitNeeds;

namespace {

class MadeUpMachine final : public kiln::cuda::Machine {
public:
    bool windows = false;
    std::map<std::string, std::string> variables;
    std::map<std::string, std::string> files;
    std::map<std::string, std::string> links;
    std::vector<std::string> loader_folders;
    std::string own;

    /// `version` is such as "12.9".
    void add_nvrtc(const std::string& folder, const std::string& version) {
        const std::string major = version.substr(0, version.find('.'));
        const std::string minor = version.substr(major.size() + 1);
        files[folder + (windows ? "/nvrtc64_" + major + "0_0.dll" : "/libnvrtc.so." + major)];
        files[folder + (windows ? "/nvrtc-builtins64_" + major + minor + ".dll"
                                : "/libnvrtc-builtins.so." + version)];
    }
    void add_headers(const std::string& folder, int version) {
        files[folder + "/cuda_fp16.h"];
        files[folder + "/cuda.h"] =
            "// A header\n#define CUDA_VERSION " + std::to_string(version) + '\n';
    }

    kiln::cuda::ToolkitSearch search(const ToolkitNeeds& needs = {}) const {
        return search_toolkit(*this, needs);
    }
    std::string found(const ToolkitNeeds& needs = {}) const {
        const auto toolkit = search(needs).toolkit;
        return toolkit ? toolkit->root + ' ' + kiln::cuda::version_text(toolkit->version) : "none";
    }
    std::string rejections(const ToolkitNeeds& needs = {}) const {
        std::string text;
        for (const auto& [place, reason, is_stale_variable] : search(needs).rejections) {
            text.append(is_stale_variable ? "stale " : "")
                .append(place)
                .append(": ")
                .append(reason) += '\n';
        }
        return text;
    }

    std::string own_folder() const override { return own; }
    bool is_windows() const override { return windows; }
    std::string variable(const std::string& name) const override {
        return variables.contains(name) ? variables.at(name) : "";
    }
    std::vector<std::string> variable_names() const override {
        std::vector<std::string> names;
        names.reserve(variables.size());
        for (const auto& [name, value] : variables) {
            names.push_back(name);
        }
        return names;
    }
    std::vector<std::string> library_folders() const override { return loader_folders; }
    std::vector<std::string> list(const std::string& folder,
                                  std::string_view prefix) const override {
        const std::string start = real_path(folder).value_or("nowhere") + '/';
        std::set<std::string> names;
        for (const auto* const entries : {&files, &links}) {
            for (const auto& [path, unused] : *entries) {
                if (path.starts_with(start + std::string(prefix))) {
                    names.insert(
                        path.substr(start.size(), path.find('/', start.size()) - start.size()));
                }
            }
        }
        return {names.begin(), names.end()};
    }
    std::optional<std::string> real_path(const std::string& given) const override {
        const std::string path = given.ends_with('/') ? given.substr(0, given.size() - 1) : given;
        for (const auto& [link, target] : links) {
            if ((path + '/').starts_with(link + '/')) {
                return real_path(target + path.substr(link.size()));
            }
        }
        const auto below = files.lower_bound(path + '/');
        const bool exists =
            files.contains(path) || (below != files.end() && below->first.starts_with(path + '/'));
        return exists ? std::optional(path) : std::nullopt;
    }
    std::string read(const std::string& file, std::size_t limit) const override {
        const auto entry = files.find(real_path(file).value_or(""));
        return entry != files.end() ? entry->second.substr(0, limit) : "";
    }
};

using Strings = std::vector<std::string>;

} // namespace

TEST_CASE("The places are searched in their order, whatever the versions", "[core]") {
    MadeUpMachine machine;
    const std::vector<std::pair<std::string, std::string>> places{
        {"/a/lib64", "/a"},
        {"/b/lib", "/b"},
        {"/c/lib64", "/c"},
        {"/conda/lib", "/conda"},
        {"/venv/lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib",
         "/venv/lib/python3.12/site-packages/nvidia"},
        {"/real/lib64", "/real"},
        {"/own/lib", "/own"},
        {"/cached/targets/x86_64-linux/lib", "/cached"},
        {"/usr/local/cuda-12/lib64", "/usr/local/cuda-12"},
        {"/opt/cuda/lib64", "/opt/cuda"},
        {"/usr/lib/x86_64-linux-gnu", "/usr"}};
    machine.variables = {{"CUDA_BIN_PATH", "/a/bin"}, {"CUDA_PATH", "/b/"},
                         {"CUDA_HOME", "/c"},         {"CONDA_PREFIX", "/conda"},
                         {"VIRTUAL_ENV", "/venv"},    {"PATH", ".:/empty:/links"}};
    machine.links = {{"/links/nvcc", "/alternatives/nvcc"},
                     {"/alternatives/nvcc", "/real/bin/nvcc"},
                     {"/cached/lib64", "/cached/targets/x86_64-linux/lib"}};
    for (std::size_t index = places.size(); index-- > 0;) {
        const auto& [folder, root] = places[index];
        const std::string version = "12." + std::to_string(index);
        machine.add_nvrtc(folder, version);
        if (root == "/real") {
            machine.files["/real/bin/nvcc"];
        } else if (root == "/own") {
            machine.variables["LD_LIBRARY_PATH"] = "/nothing:/own/lib";
            machine.loader_folders.clear();
        } else if (root == "/cached") {
            machine.loader_folders = {"/nothing", folder};
        }
        CHECK(machine.found() == std::string(root).append(" ").append(version));
    }
    CHECK(machine.found({.configured = "/opt/cuda"}) == "/opt/cuda 12.9");
}

TEST_CASE("Kiln's own wheel finds NVIDIA's beside it, with no environment activated", "[core]") {
    MadeUpMachine machine;
    const std::string site = "/venv/lib/python3.12/site-packages";
    machine.add_nvrtc(site + "/nvidia/cu13/lib", "13.1");
    CHECK(machine.found() == "none");
    machine.own = site + "/kiln/lib/kiln";
    CHECK(machine.found() == site + "/nvidia/cu13 13.1");
}

TEST_CASE("In one place the newest toolkit that the driver and the GPU can use wins, by number",
          "[core]") {
    MadeUpMachine machine;
    for (const std::string version : {"9.2", "12.9", "12.10", "13.0"}) {
        machine.add_nvrtc("/usr/local/cuda-" + version + "/lib64", version);
    }
    machine.links["/usr/local/cuda"] = "/usr/local/cuda-12.9";
    CHECK(machine.found() == "/usr/local/cuda-13.0 13.0");
    CHECK(machine.found({.driver_version = 12040}) == "/usr/local/cuda-12.10 12.10");
    CHECK(machine.found({.driver_version = 13000, .architecture = 70}) ==
          "/usr/local/cuda-12.10 12.10");
    CHECK(machine.found({.driver_version = 11080}) == "none");
    CHECK_THAT(machine.rejections({.driver_version = 11080}),
               has("/usr/local/cuda-13.0 is CUDA 13.0, but the driver only runs CUDA 11.8") &&
                   has("/usr/local/cuda-9.2 is CUDA 9.2, but Kiln needs 12") &&
                   has("CUDA_HOME: ") && has("pip wheels: ") && has("/opt/cuda: ") &&
                   has("nvidia-cuda-toolkit: "));
}

TEST_CASE("A wrong configured toolkit is never replaced, and a stale variable is noted", "[core]") {
    MadeUpMachine machine;
    machine.add_nvrtc("/opt/cuda/lib64", "12.4");
    machine.add_nvrtc("/new/lib64", "13.0");
    machine.add_nvrtc("near/lib64", "12.0");
    machine.variables = {{"CUDA_BIN_PATH", "near"}, {"CUDA_PATH", "/gone"}, {"CUDA_HOME", "/new"}};
    CHECK(machine.found({.configured = "/gone"}) == "none");
    CHECK(machine.found({.configured = "/new", .driver_version = 12040}) == "none");
    CHECK(machine.found({.driver_version = 12040}) == "/opt/cuda 12.4");
    CHECK_THAT(machine.rejections({.driver_version = 12040}),
               has("stale CUDA_BIN_PATH: it is no absolute path") &&
                   has("stale CUDA_PATH: no NVRTC or nvcc is in /gone") &&
                   has("stale CUDA_HOME: /new is CUDA 13.0") && !has("stale pip"));
}

TEST_CASE("The library, its built-ins and the headers are of one toolkit, in every layout",
          "[core]") {
    MadeUpMachine machine;
    const auto toolkit = [&](const ToolkitNeeds& needs = {}) {
        return machine.search(needs).toolkit.value();
    };
    SECTION("wheels of CUDA 12 and 13 side by side") {
        const std::string site = "/home/.local/lib/python3.11/site-packages/nvidia";
        machine.variables["HOME"] = "/home";
        machine.add_nvrtc(site + "/cuda_nvrtc/lib", "12.9");
        machine.files[site + "/cuda_nvrtc/lib/libnvrtc.alt.so.12"];
        machine.add_headers(site + "/cuda_runtime/include", 12090);
        machine.files[site + "/cuda_cccl/include/cub/cub.cuh"];
        machine.add_nvrtc(site + "/cu13/lib", "13.1");
        machine.add_headers(site + "/cu13/include", 13010);
        machine.files[site + "/cu13/include/cccl/cub/cub.cuh"];
        CHECK(toolkit().builtins == site + "/cu13/lib/libnvrtc-builtins.so.13.1");
        CHECK(toolkit().include_folders ==
              Strings{site + "/cu13/include", site + "/cu13/include/cccl"});
        CHECK(toolkit({.driver_version = 12020}).nvrtc == site + "/cuda_nvrtc/lib/libnvrtc.so.12");
        CHECK(toolkit({.driver_version = 12020}).include_folders ==
              Strings{site + "/cuda_runtime/include", site + "/cuda_cccl/include"});
    }
    SECTION("conda") {
        machine.variables["CONDA_PREFIX"] = "/conda";
        machine.add_nvrtc("/conda/lib", "12.6");
        machine.files["/conda/include/zlib.h"];
        machine.add_headers("/conda/targets/x86_64-linux/include", 12060);
        CHECK(toolkit().include_folders == Strings{"/conda/targets/x86_64-linux/include"});
    }
    SECTION("Debian, with a library of another version left over") {
        machine.add_nvrtc("/usr/lib/x86_64-linux-gnu", "12.4");
        machine.add_nvrtc("/usr/lib/x86_64-linux-gnu", "13.0");
        machine.add_headers("/usr/include", 13000);
        machine.files["/usr/bin/nvcc"];
        CHECK(toolkit().nvcc == "/usr/bin/nvcc");
        CHECK(toolkit().include_folders == Strings{"/usr/include"});
        CHECK(toolkit({.driver_version = 12040}).include_folders.empty());
    }
    SECTION("nvcc alone") {
        machine.files["/usr/local/cuda/bin/nvcc"];
        machine.add_headers("/usr/local/cuda/include", 12080);
        CHECK(machine.found() == "/usr/local/cuda 12.8");
        CHECK_THAT(machine.rejections({.compiler = CompilerChoice::nvrtc}),
                   has("/usr/local/cuda has no NVRTC"));
    }
}

TEST_CASE("NVRTC by itself has the nvcc of another toolkit beside it, unless settings forbid",
          "[core]") {
    MadeUpMachine machine;
    machine.variables["CONDA_PREFIX"] = "/conda";
    machine.add_nvrtc("/conda/lib", "12.6");
    const auto nvcc = [&](const ToolkitNeeds& needs) {
        const auto found = toolkit_with_nvcc(machine, needs, machine.search(needs).toolkit.value());
        return found ? found->nvcc : "none";
    };
    CHECK(nvcc({}) == "none");
    machine.files["/usr/local/cuda/bin/nvcc"];
    machine.add_headers("/usr/local/cuda/include", 13000);
    CHECK(nvcc({}) == "/usr/local/cuda/bin/nvcc");
    CHECK(nvcc({.driver_version = 12060}) == "none");
    CHECK(nvcc({.configured = "/conda"}) == "none");
    CHECK(nvcc({.compiler = CompilerChoice::nvrtc}) == "none");
}

TEST_CASE("On Windows the search takes its folders, names and separators", "[core]") {
    MadeUpMachine machine;
    machine.windows = true;
    const std::string programs = "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/";
    machine.variables = {{"ProgramFiles", "C:\\Program Files"}, {"PATH", "C:\\Windows;D:\\tools"}};
    machine.add_nvrtc(programs + "v9.2/bin", "9.2");
    machine.add_nvrtc(programs + "v12.9/bin", "12.9");
    machine.add_nvrtc(programs + "v12.10/bin", "12.10");
    machine.add_nvrtc(programs + "v13.0/bin/x64", "13.0");
    machine.files[programs + "v12.9/bin/nvcc.exe"];
    CHECK(machine.found() == programs + "v13.0 13.0");
    CHECK(machine.found({.driver_version = 12090}) == programs + "v12.10 12.10");
    CHECK(machine.found({.compiler = CompilerChoice::nvcc}) == programs + "v12.9 12.9");

    machine.variables["VIRTUAL_ENV"] = "D:\\venv";
    machine.add_nvrtc("D:/venv/Lib/site-packages/nvidia/cuda_nvrtc/bin", "12.1");
    CHECK(machine.found() == "D:/venv/Lib/site-packages/nvidia 12.1");
    machine.variables["CONDA_PREFIX"] = "D:\\conda";
    machine.add_nvrtc("D:/conda/Library/bin", "12.2");
    CHECK(machine.found() == "D:/conda 12.2");
    machine.variables["CUDA_BIN_PATH"] =
        "C:\\Program Files\\NVIDIA GPU Computing Toolkit\\CUDA\\v12.9\\bin\\";
    CHECK(machine.search().toolkit.value().nvrtc == programs + "v12.9/bin/nvrtc64_120_0.dll");
}

TEST_CASE("On Windows the search also takes the versioned variables, PATH, and pip outside an "
          "environment",
          "[core]") {
    MadeUpMachine machine;
    machine.windows = true;
    machine.variables = {{"PATH", R"(.;D:\app;C:\Python312)"}, {"APPDATA", R"(C:\me\Roaming)"}};
    machine.add_nvrtc("D:/app", "12.1");
    CHECK(machine.found() == "D:/app 12.1");
    machine.files["C:/Python312/python.exe"];
    machine.add_nvrtc("C:/Python312/Lib/site-packages/nvidia/cuda_nvrtc/bin", "12.2");
    CHECK(machine.found() == "C:/Python312/Lib/site-packages/nvidia 12.2");
    machine.add_nvrtc("C:/me/Roaming/Python/Python313/site-packages/nvidia/cu13/bin/x86_64",
                      "13.0");
    CHECK(machine.found() == "C:/me/Roaming/Python/Python313/site-packages/nvidia/cu13 13.0");

    machine.variables["CUDA_PATH_V12_4"] = R"(E:\old)";
    machine.variables["CUDA_PATH_V13_1"] = R"(E:\new)";
    machine.add_nvrtc("E:/old/bin", "12.4");
    machine.add_nvrtc("E:/new/bin/x64", "13.1");
    CHECK(machine.found() == "E:/new 13.1");
    CHECK(machine.found({.driver_version = 12040}) == "E:/old 12.4");
    machine.variables["CUDA_PATH"] = R"(E:\old)";
    CHECK(machine.found() == "E:/old 12.4");
}

TEST_CASE("A CUBIN or PTX is chosen that the GPU and the driver can run", "[core]") {
    const auto chosen = [](int gpu, int toolkit, std::optional<int> driver) -> std::string {
        try {
            return kiln::cuda::choose_architecture({gpu}, std::array{75, 80, 86, 90}, toolkit,
                                                   driver)
                .name();
        } catch (const kiln::plugin::Failure& failure) {
            return failure.message;
        }
    };
    CHECK(chosen(86, 12090, 12000) == "sm_86");
    CHECK(chosen(120, 12040, 13000) == "compute_90");
    CHECK(chosen(89, 12090, 12000) == "sm_86");
    CHECK_THAT(chosen(100, 12040, 12020),
               has("CUDA 12.4 can't compile for sm_100 with a driver for CUDA 12.2"));
    CHECK_THAT(chosen(70, 13000, 13000), has("can't compile for sm_70"));
    CHECK_THAT(chosen(120, 12040, std::nullopt), has("it knows sm_75, sm_80"));
}
