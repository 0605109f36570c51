// Which files decide what nvcc reads of the system's headers. Those that it did read are not
// enough, since a new file in an earlier folder of the search path would win over one of them:
//
//     search path: /usr/local/include, /usr/include
//     read:        /usr/include/stdio.h
//     watched:     /usr/include/stdio.h, and /usr/local/include/stdio.h, which isn't there
#pragma once

#include <set>
#include <string>
#include <vector>

namespace kiln::cuda {

/// The paths to watch after a compile that read `headers`, with `folders` as its search path. A
/// folder that isn't there stands for all the files that it could hold.
std::set<std::string> paths_to_watch(const std::set<std::string>& headers,
                                     const std::vector<std::string>& folders);

} // namespace kiln::cuda
