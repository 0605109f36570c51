#include "cli/wrap/cpp_struct.hpp"

#include <kiln/range.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace kiln::cli {
namespace {

/// Splits fields into as few lists as it can, in none of which any overlap.
std::vector<std::vector<Field>> alternatives_of(std::span<const Field> fields) {
    std::vector<std::vector<Field>> lists;
    for (const Field& field : fields) {
        const auto list = std::ranges::find_if(
            lists, [&](const std::vector<Field>& own) { return !overlap(own.back(), field); });
        (list == lists.end() ? lists.emplace_back() : *list).push_back(field);
    }
    return lists;
}

class StructWriter {
public:
    StructWriter(const Layout& record, const std::string& name, CppNames scope,
                 const std::function<std::string(const Layout&)>& spell)
        : record_(record), name_(name), scope_(std::move(scope)), spell_(spell),
          packed_(record.is_packed ? "[[gnu::packed]] " : "") {}

    std::string write() {
        std::vector<Field> fields = record_.fields;
        std::erase_if(fields, [](const Field& field) { return field.type->size == 0; });
        if (record_.is_union) {
            add_alternatives(fields, 0);
        } else {
            const std::size_t end = add_in_order(fields, 0);
            add_padding(end, record_.size, record_.alignment);
        }
        const std::string size_check =
            fmt::format("    static_assert(sizeof({0}) == {1} && alignof({0}) == {2});\n", name_,
                        record_.size, record_.alignment);
        return fmt::format("    {} {}alignas({}) {} {{\n{}    }};\n{}{}",
                           record_.is_union ? "union" : "struct", packed_, record_.alignment, name_,
                           body_, fields.empty() ? "" : size_check, checks_);
    }

private:
    void add_line(const std::string& line) { body_.append(4 * depth_, ' ').append(line) += '\n'; }

    /// Padding is spelled out only where C++ would not leave it by itself.
    void add_padding(std::size_t from, std::size_t to, std::size_t alignment) {
        if (to > round_up(from, alignment)) {
            add_line(
                fmt::format("std::array<std::byte, {}> {};", to - from, scope_.claim("padding")));
        }
    }

    /// Returns where the last field ends.
    std::size_t add_in_order(std::span<const Field> fields, std::size_t end) {
        while (!fields.empty()) {
            // C++'s anonymous unions are known only by their fields, which overlap.
            const Field& first = fields.front();
            std::size_t count = 0;
            std::size_t reach = first.offset + 1;
            std::size_t alignment = 1;
            for (; count < fields.size() && fields[count].offset < reach; ++count) {
                reach = std::max(reach, fields[count].offset + fields[count].type->size);
                alignment = std::max(alignment, fields[count].type->alignment);
            }
            alignment = record_.is_packed ? 1 : alignment;
            add_padding(end, first.offset, alignment);
            if (count == 1) {
                add_field(first);
            } else {
                add_unnamed("union", [&] { add_alternatives(fields.first(count), first.offset); });
            }
            end = round_up(reach, alignment);
            fields = fields.subspan(count);
        }
        return end;
    }

    void add_alternatives(std::span<const Field> fields, std::size_t start) {
        for (const std::vector<Field>& list : alternatives_of(fields)) {
            if (list.size() == 1 && list.front().offset == start) {
                add_field(list.front());
            } else {
                add_unnamed("struct", [&] { add_in_order(list, start); });
            }
        }
    }

    void add_unnamed(const char* keyword, const std::function<void()>& add_body) {
        add_line(fmt::format("{} {}{{", keyword, packed_));
        ++depth_;
        add_body();
        --depth_;
        add_line("};");
    }

    void add_field(const Field& field) {
        const std::string name = scope_.claim(field.name.empty() ? "unnamed" : field.name);
        add_line(fmt::format("{} {};", spell_(*field.type), name));
        checks_ +=
            fmt::format("    static_assert(offsetof({}, {}) == {});\n", name_, name, field.offset);
    }

    const Layout& record_;
    const std::string& name_;
    CppNames scope_;
    const std::function<std::string(const Layout&)>& spell_;
    const char* packed_;
    std::size_t depth_ = 2;
    std::string body_;
    std::string checks_;
};

} // namespace

std::string define_struct(const Layout& record, const std::string& name, CppNames scope,
                          const std::function<std::string(const Layout&)>& spell) {
    return StructWriter(record, name, std::move(scope), spell).write();
}

} // namespace kiln::cli
