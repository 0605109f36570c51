#include "cuda/compile/toolkit/places.hpp"

#include "base/text/words.hpp"

namespace kiln::cuda {
namespace {

using Folders = std::vector<std::string>;

/// The folders in a variable. A relative one would count from the working directory, from which
/// Kiln loads no code.
Folders folders_in(const Machine& machine, const std::string& variable) {
    std::string value = machine.variable(variable);
    if (machine.is_windows()) {
        std::ranges::replace(value, '\\', '/');
    }
    Folders folders;
    for (const std::string_view folder : base::split(value, machine.is_windows() ? ';' : ':')) {
        if (folder.starts_with('/') || (machine.is_windows() && folder.find(":/") == 1)) {
            folders.emplace_back(folder);
        }
    }
    return folders;
}

/// Adds the paths in `folder` whose names start with `prefix`, each followed by `suffix`.
void add_matches(const Machine& machine, const std::string& folder, std::string_view prefix,
                 const std::string& suffix, Folders& matches) {
    Folders names = machine.list(folder, prefix);
    std::ranges::sort(names);
    for (const std::string& name : names) {
        matches.push_back(std::string(folder).append("/").append(name).append(suffix));
    }
}

/// NVIDIA's installer for Windows sets one such as CUDA_PATH_V12_4 for each toolkit.
Folders in_versioned_variables(const Machine& machine) {
    Folders folders;
    for (const std::string& name : machine.variable_names()) {
        if (base::lower_case(name).starts_with("cuda_path_v")) {
            std::ranges::copy(folders_in(machine, name), std::back_inserter(folders));
        }
    }
    return folders;
}

/// The folders of packages that Windows has outside any environment: the user's own, and those of
/// the Pythons that are on PATH or installed for the user.
void add_windows_sites(const Machine& machine, Folders& sites) {
    for (const std::string& data : folders_in(machine, "APPDATA")) {
        add_matches(machine, data + "/Python", "Python3", "/site-packages", sites);
    }
    for (const std::string& folder : folders_in(machine, "PATH")) {
        if (machine.has(folder + "/python.exe")) {
            sites.push_back(folder + "/Lib/site-packages");
        }
    }
    for (const std::string& data : folders_in(machine, "LOCALAPPDATA")) {
        add_matches(machine, data + "/Programs/Python", "Python3", "/Lib/site-packages", sites);
    }
}

/// Where pip puts NVIDIA's packages: beside Kiln's own, and in the active environment, or else the
/// user's and the system's.
Folders wheels(const Machine& machine) {
    Folders prefixes = folders_in(machine, "VIRTUAL_ENV");
    std::ranges::copy(folders_in(machine, "CONDA_PREFIX"), std::back_inserter(prefixes));
    Folders sites = folders_in(machine, "PYTHONPATH");
    if (const std::string own = machine.own_folder(); own.ends_with("/kiln/lib/kiln")) {
        sites.insert(sites.begin(), parent_of(parent_of(parent_of(own))));
    }
    if (prefixes.empty() && machine.is_windows()) {
        add_windows_sites(machine, sites);
    } else if (prefixes.empty()) {
        for (const std::string& home : folders_in(machine, "HOME")) {
            prefixes.push_back(home + "/.local");
        }
        add_matches(machine, "/usr/local/lib", "python3", "/dist-packages", sites);
        prefixes.emplace_back("/usr/local");
    }
    for (const std::string& prefix : prefixes) {
        if (machine.is_windows()) {
            sites.push_back(prefix + "/Lib/site-packages");
        } else {
            add_matches(machine, prefix + "/lib", "python3", "/site-packages", sites);
        }
    }
    Folders folders;
    for (const std::string& site : sites) {
        // CUDA 12 has a folder per package, and later versions have one such as cu13.
        if (machine.has(site + "/nvidia")) {
            add_matches(machine, site + "/nvidia", "cu1", "", folders);
            folders.push_back(site + "/nvidia");
        }
    }
    return folders;
}

Folders nvcc_on_path(const Machine& machine) {
    for (const std::string& folder : folders_in(machine, "PATH")) {
        if (const auto nvcc =
                machine.real_path(folder + (machine.is_windows() ? "/nvcc.exe" : "/nvcc"))) {
            return {parent_of(*nvcc)};
        }
    }
    return {};
}

/// The real folders of the NVRTC libraries that the system's loader would find.
Folders known_to_loader(const Machine& machine) {
    Folders files;
    for (const std::string& folder :
         folders_in(machine, machine.is_windows() ? "PATH" : "LD_LIBRARY_PATH")) {
        add_matches(machine, folder, machine.is_windows() ? "nvrtc64_" : "libnvrtc.so.", "", files);
    }
    // The system's folders have thousands of names, and to list them takes ten times as long.
    for (const std::string& folder : machine.library_folders()) {
        if (machine.is_windows()) {
            add_matches(machine, folder, "nvrtc64_", "", files);
            continue;
        }
        for (const char* const major : {"12", "13", "14", "15", "16"}) {
            files.push_back(folder + "/libnvrtc.so." + major);
        }
    }
    Folders folders;
    for (const std::string& file : files) {
        const std::string folder = parent_of(machine.real_path(file).value_or(""));
        if (!folder.empty() && std::ranges::count(folders, folder) == 0) {
            folders.push_back(folder);
        }
    }
    return folders;
}

Folders installed(const Machine& machine) {
    Folders folders;
    if (!machine.is_windows()) {
        add_matches(machine, "/usr/local", "cuda", "", folders);
    }
    for (const std::string& programs : folders_in(machine, "ProgramFiles")) {
        add_matches(machine, programs + "/NVIDIA GPU Computing Toolkit/CUDA", "v", "", folders);
    }
    return folders;
}

} // namespace

std::vector<Place> usual_places(const Machine& machine) {
    std::vector<Place> places;
    const auto add = [&](const char* name, Folders (*folders)(const Machine&)) {
        places.push_back({name, [&machine, folders] { return folders(machine); }});
    };
    for (const std::string name : {"CUDA_BIN_PATH", "CUDA_PATH", "CUDA_HOME"}) {
        places.push_back({name, [&machine, name] { return folders_in(machine, name); },
                          !machine.variable(name).empty()});
    }
    if (machine.is_windows()) {
        add("CUDA_PATH_V*", in_versioned_variables);
    }
    add("the conda environment", [](const Machine& on) { return folders_in(on, "CONDA_PREFIX"); });
    add("pip wheels", wheels);
    add("nvcc on PATH", nvcc_on_path);
    add("the system loader", known_to_loader);
    add(machine.is_windows() ? "Program Files" : "/usr/local/cuda*", installed);
    if (!machine.is_windows()) {
        add("/opt/cuda", [](const Machine&) { return Folders{"/opt/cuda"}; });
        add("Debian's nvidia-cuda-toolkit", [](const Machine&) { return Folders{"/usr"}; });
    }
    return places;
}

} // namespace kiln::cuda
