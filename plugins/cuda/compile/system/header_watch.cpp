#include "cuda/compile/system/header_watch.hpp"

#include "base/files/file.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/toolkit/machine.hpp"

namespace kiln::cuda {
namespace {

bool is_present(const std::string& path) {
    return base::status_of(path, base::Links::follow).has_value();
}

/// `folder`/`name`, or the first folder on the way to it that is absent.
std::string path_or_gap(const std::string& folder, const std::string& name) {
    for (auto slash = name.find('/'); slash != base::npos; slash = name.find('/', slash + 1)) {
        if (std::string step = folder + '/' + name.substr(0, slash); !is_present(step)) {
            return step;
        }
    }
    return folder + '/' + name;
}

/// The names between `open` and `close`, in the lines of `text` that may ask for a header. That
/// takes in `__has_include`, and the macros that libraries wrap it in.
std::vector<std::string> names_asked_for(std::string_view text, char open, char close) {
    std::vector<std::string> names;
    for (std::string_view line : base::split(text, '\n')) {
        const std::size_t word = std::min(line.find("include"), line.find("INCLUDE"));
        line.remove_prefix(std::min(word, line.size()));
        while (line.find(open) != base::npos) {
            line.remove_prefix(line.find(open) + 1);
            const std::string_view name = line.substr(0, line.find(close));
            if (!name.empty() && name.size() < line.size() && name.find(' ') == base::npos) {
                names.emplace_back(name);
                line.remove_prefix(name.size() + 1);
            }
        }
    }
    return names;
}

/// Adds the places where `name` is looked for. `#include_next` goes past the first that has it, so
/// they end with the last.
void watch_search(const std::string& name, const std::vector<std::string>& folders,
                  std::set<std::string>& paths) {
    std::size_t count = folders.size();
    while (count > 0 && !is_present(folders[count - 1] + '/' + name)) {
        --count;
    }
    for (std::size_t index = 0; index < (count != 0 ? count : folders.size()); ++index) {
        paths.insert(path_or_gap(folders[index], name));
    }
}

} // namespace

std::set<std::string> paths_to_watch(const std::set<std::string>& headers,
                                     const std::vector<std::string>& folders) {
    // GCC calls a system header by its real path, if that is the shorter one.
    std::set<std::string> prefixes;
    for (const std::string& folder : folders) {
        prefixes.insert({folder + '/', this_machine().real_path(folder).value_or(folder) + '/'});
    }
    std::set<std::string> paths;
    std::set<std::string> names;
    for (const std::string& header : headers) {
        paths.insert(header);
        // A macro may have named it, or the program.
        for (const std::string& prefix : prefixes) {
            if (header.starts_with(prefix)) {
                names.insert(header.substr(prefix.size()));
            }
        }
        const std::string text = this_machine().read(header, PTRDIFF_MAX);
        for (std::string& name : names_asked_for(text, '<', '>')) {
            names.insert(std::move(name));
        }
        // A name in quotes is first looked for beside the file that has it.
        for (std::string& name : names_asked_for(text, '"', '"')) {
            paths.insert(path_or_gap(parent_of(header), name));
            names.insert(std::move(name));
        }
    }
    for (const std::string& name : names) {
        watch_search(name, folders, paths);
    }
    return paths;
}

} // namespace kiln::cuda
