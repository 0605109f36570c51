// The ways to name a program's source.
#include "errors/raise.hpp"
#include "source/limits.hpp"
#include "source/source_set.hpp"

#include <kiln/source.hpp>

#include <algorithm>
#include <array>
#include <istream>

namespace kiln {

Source Source::from_text(std::string text, std::string name) {
    Source source;
    source.parts_.push_back({.name = std::move(name), .text = std::move(text)});
    return source;
}

Source Source::from_stream(std::istream& stream, std::string name) {
    if (!stream) {
        detail::raise(ErrorCode::source_unreadable,
                      "can't read '{}': its stream is not open, or has already failed", name);
    }
    std::string text;
    try {
        // Past the limit it is refused anyway, when it is built.
        std::array<char, 16384> chunk{};
        for (std::streamsize count = 1; count > 0 && text.size() <= detail::limits::file_size;) {
            count = stream.rdbuf()->sgetn(chunk.data(), chunk.size());
            text.append(chunk.data(), static_cast<std::size_t>(count));
        }
    } catch (const std::exception& error) {
        detail::raise(ErrorCode::source_unreadable, "can't read '{}': {}", name, error.what());
    }
    return from_text(std::move(text), std::move(name));
}

Source Source::from_snapshot(Snapshot snapshot) {
    const std::size_t count = snapshot.files.size();
    if (snapshot.parts > count ||
        std::ranges::any_of(snapshot.includes, [&](const Snapshot::Include& include) {
            return std::max(include.from, include.file) >= count;
        })) {
        detail::raise(ErrorCode::invalid_argument,
                      "a snapshot refers to a file that it doesn't have");
    }
    Source source;
    for (std::size_t index = 0; index < snapshot.parts; ++index) {
        source.parts_.push_back({snapshot.files[index].name, snapshot.files[index].text});
    }
    source.snapshot_ = std::make_shared<const Snapshot>(std::move(snapshot));
    return source;
}

Source Source::join(const std::vector<Source>& sources) {
    Source joined;
    for (const Source& source : sources) {
        if (source.snapshot_) {
            detail::raise(ErrorCode::invalid_argument,
                          "a snapshot can't be joined to other sources");
        }
        joined.parts_.insert(joined.parts_.end(), source.parts_.begin(), source.parts_.end());
    }
    return joined;
}

Source Source::link(const std::vector<Source>& sources) {
    if (sources.size() == 1) {
        return sources.front();
    }
    std::vector<Source> all;
    for (const Source& source : sources) {
        if (!all.empty()) {
            all.push_back(
                from_text(detail::link_line(), "<link " + std::to_string(all.size()) + '>'));
        }
        all.push_back(source);
    }
    return join(all);
}

} // namespace kiln
