#include "bundle/format.hpp"

#include "api/raise.hpp"
#include "base/bytes/fields.hpp"

namespace kiln::detail {
namespace {

constexpr std::string_view bundle_magic = "KILNBNDL";
constexpr std::uint64_t bundle_format = 1;
constexpr std::size_t bundle_header_size = 40;

void write_texts(base::ByteWriter& out, const std::vector<std::string>& texts) {
    out.list(texts, [&](const std::string& text) { out.text(text); });
}

void read_texts(base::ByteReader& in, std::vector<std::string>& texts) {
    in.list(texts, [&](std::string& text) { text = in.text(); });
}

void write_snapshot(base::ByteWriter& out, const Snapshot& snapshot) {
    out.number(snapshot.parts);
    out.list(snapshot.files, [&](const Snapshot::File& file) {
        out.text(file.name).text(file.text).text(file.identity);
    });
    out.list(snapshot.includes, [&](const Snapshot::Include& include) {
        out.number(include.from).text(include.name).number(include.angled).number(include.file);
    });
}

void read_snapshot(base::ByteReader& in, Snapshot& snapshot) {
    snapshot.parts = in.number();
    in.list(snapshot.files,
            [&](Snapshot::File& file) { file = {in.text(), in.text(), in.text()}; });
    in.list(snapshot.includes, [&](Snapshot::Include& include) {
        include = {in.number(), in.text(), in.number<bool>(), in.number()};
    });
}

void write_entry(base::ByteWriter& out, const BundleEntry& entry) {
    write_texts(out, entry.names);
    out.number(entry.language).text(entry.options);
    write_texts(out, entry.instances);
    out.text(entry.backend).text(entry.target).text(entry.device);
    out.digest(entry.parts_digest).digest(entry.content_digest).text(encode_trail(entry.trail));
    out.number(entry.sources.has_value());
    if (entry.sources) {
        write_snapshot(out, *entry.sources);
    }
    out.text(encode_program(entry.program.metadata, entry.program.binary));
}

void read_entry(base::ByteReader& in, BundleEntry& entry) {
    read_texts(in, entry.names);
    entry.language = in.number<Language>();
    entry.options = in.text();
    read_texts(in, entry.instances);
    entry.backend = in.text();
    entry.target = in.text();
    entry.device = in.text();
    entry.parts_digest = in.digest();
    entry.content_digest = in.digest();
    entry.trail = decode_trail(in.text());
    if (in.number<bool>()) {
        read_snapshot(in, entry.sources.emplace());
    }
    std::optional<CompiledProgram> program = decode_program(in.text());
    if (!program || entry.names.empty()) {
        throw std::out_of_range("an entry is not whole");
    }
    entry.program = std::move(*program);
}

} // namespace

std::string encode_bundle(const std::vector<BundleEntry>& entries) {
    base::ByteWriter body;
    body.list(entries, [&](const BundleEntry& entry) { write_entry(body, entry); });
    base::ByteWriter header;
    header.number(bundle_format).number(body.bytes().size()).digest(body.digest());
    return std::string(bundle_magic) + header.bytes() + body.bytes();
}

std::vector<BundleEntry> decode_bundle(std::string_view bytes, const std::string& name) {
    const auto refuse = [&](const std::string& reason) {
        raise(ErrorCode::bundle_damaged, "the bundle {} is damaged: {}; get a new copy", name,
              reason);
    };
    if (bytes.size() > max_bundle_size) {
        raise(ErrorCode::limit_exceeded, "the bundle {} is larger than the limit of 1 GiB", name);
    }
    if (bytes.size() < bundle_header_size || !bytes.starts_with(bundle_magic)) {
        refuse("it doesn't start as a bundle does");
    }
    base::ByteReader header(bytes.substr(bundle_magic.size()));
    if (const auto format = header.number(); format != bundle_format) {
        raise(ErrorCode::bundle_damaged,
              "the bundle {} has format {}, and this Kiln reads format {}; it is damaged, or needs "
              "a later Kiln",
              name, format, bundle_format);
    }
    const std::string_view body = bytes.substr(bundle_header_size);
    if (const auto size = header.number(); size != body.size()) {
        refuse(
            fmt::format("it has {} bytes after its header, and should have {}", body.size(), size));
    }
    if (header.digest() != base::Digest::of(body)) {
        refuse("its checksum is wrong");
    }
    std::vector<BundleEntry> entries;
    try {
        base::ByteReader in(body);
        in.list(entries, [&](BundleEntry& entry) { read_entry(in, entry); });
    } catch (const std::out_of_range& error) {
        refuse(error.what());
    }
    return entries;
}

} // namespace kiln::detail
