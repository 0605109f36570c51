#pragma once

#include <kiln/c/errors.h>
#include <kiln/check.hpp>
#include <kiln/diagnostic.hpp>

#include <memory>
#include <string>
#include <vector>

namespace kiln::c {

/// The memory behind a struct that C is handed: its texts, its lists and the structs in those.
/// Nothing in it moves, and all is freed together.
class Description {
public:
    /// Keeps any value.
    template <class T> T& keep(T value) {
        const auto kept = std::make_shared<T>(std::move(value));
        parts_.push_back(kept);
        return *kept;
    }
    const char* text(std::string value) { return keep(std::move(value)).c_str(); }

    /// A struct of zeros with its `struct_size`.
    template <class Struct> Struct& make() {
        Struct& made = keep(Struct{});
        made.struct_size = sizeof(Struct);
        return made;
    }

    /// Sets a struct's `items` and `count`. Each item is what `describe(*this, value)` gives.
    template <class Value, class Item>
    void list(const std::vector<Value>& values, const Item* const*& items, std::size_t& count) {
        auto& described = keep(std::vector<const Item*>());
        for (const Value& value : values) {
            described.push_back(describe(*this, value));
        }
        items = described.data();
        count = described.size();
    }

private:
    std::vector<std::shared_ptr<const void>> parts_;
};

/// Each gives the C form of a value that errors and reports both have. The overloads for other
/// values stand beside the function that hands them out.
const char* describe(Description& description, const std::string& text);
const kiln_include_site* describe(Description& description, const IncludeSite& site);
const kiln_diagnostic* describe(Description& description, const Diagnostic& diagnostic);
const kiln_check_finding* describe(Description& description, const CheckFinding& finding);

} // namespace kiln::c
