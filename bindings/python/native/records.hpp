// Turns the API's plain structs into the named tuples of ../kiln/records.py.
#pragma once

#include "module.hpp"

namespace kiln::python {

/// Bytes that are not UTF-8, as in a file's name or a compiler's log, are kept as escapes.
nb::object to_python(const std::string& text);
nb::object to_python(const AbsentBackend& absent);
nb::object to_python(const BuildReport& report);
nb::object to_python(const CheckFinding& finding);
nb::object to_python(const DeviceInfo& info);
nb::object to_python(const Diagnostic& diagnostic);
nb::object to_python(const Finding& finding);
nb::object to_python(const Parameter& parameter);
nb::object to_python(const Signature& signature);
nb::object to_python(const Extent& extent);
nb::object to_python(ErrorCode code);

/// A tuple.
template <class Item> nb::object to_python(const std::vector<Item>& items) {
    nb::list list;
    for (const Item& item : items) {
        list.append(to_python(item));
    }
    return nb::tuple(list);
}

} // namespace kiln::python
