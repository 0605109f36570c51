#include "base/machine/processor.hpp"

#include "base/text/words.hpp"

#include <unistd.h>

#include <fstream>

namespace base {

Processor processor() {
    Processor found;
    std::ifstream list("/proc/cpuinfo");
    // An empty line ends the first core's part.
    for (std::string line; std::getline(list, line) && !line.empty();) {
        const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
        found.name = line.starts_with("model name") ? value : found.name;
        found.vendor = line.starts_with("vendor_id") ? value : found.vendor;
    }
    return found;
}

std::size_t physical_memory() {
    return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
}

} // namespace base
