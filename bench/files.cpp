#include "bench.hpp"

#include <fstream>

namespace bench {

std::filesystem::path product_file(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / name;
}

std::string kiln_extension(const Setup& setup, bool translated) {
    if (translated && setup.raw->extension() == ".cl") {
        throw Skipped("only the CUDA backend translates");
    }
    return translated ? ".cl" : setup.raw->extension();
}

std::filesystem::path write_text(const std::filesystem::path& file, const std::string& text) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text;
    return file;
}

std::string embedded_text(const std::string& name) {
    kiln::SourceLookup lookup;
    kiln::EmbeddedFiles::resolver()->find(name, lookup);
    require(lookup.state == kiln::SourceLookup::State::found, name + " is not embedded");
    return lookup.text;
}

} // namespace bench
