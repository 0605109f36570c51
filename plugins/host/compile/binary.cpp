#include "host/compile/binary.hpp"

#include "base/bytes/fields.hpp"
#include "base/machine/system.hpp"

#include <kiln/plugin/status.hpp>

namespace kiln::host {
namespace {

constexpr std::string_view format = "kiln host binary 1";

} // namespace

std::string encode_binary(const Libraries& libraries) {
    base::ByteWriter writer;
    writer.text(format).list(
        libraries, [&](const auto& library) { writer.number(library.first).text(library.second); });
    return writer.bytes();
}

std::string choose_library(std::string_view binary, Instructions best) {
    base::ByteReader reader(binary);
    if (reader.text() != format) {
        plugin::fail(ErrorCode::invalid_argument, "it is no binary of this host backend");
    }
    std::string chosen;
    for (std::size_t count = reader.number(); count > 0; --count) {
        const auto instructions = reader.number<Instructions>();
        std::string library = reader.text();
        if (instructions <= best) {
            chosen = std::move(library);
        }
    }
    if (chosen.empty()) {
        plugin::fail(ErrorCode::invalid_argument,
                     "it needs instructions that this CPU doesn't have");
    }
    const bool is_for_windows = chosen.starts_with("MZ");
    if (is_for_windows != (base::this_system == base::System::windows)) {
        plugin::fail(ErrorCode::invalid_argument,
                     is_for_windows ? "it is for Windows; compile it with '--target host' on Linux"
                                    : "it is for Linux; compile it with '--target host:windows'");
    }
    return chosen;
}

} // namespace kiln::host
