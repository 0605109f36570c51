// Writes a struct in OpenCL C that has a DataType's fields at their offsets:
//
//     typedef struct { float mass; uchar kiln_gap_4[4]; long id; } kiln_struct_5f0c...;
#pragma once

#include <kiln/dynamic/data_type.hpp>

namespace kiln::algorithms::detail {

struct WrittenStruct {
    std::string name;
    /// It defines the structs inside too, and may stand beside another that has the same ones.
    std::string definition;
};

/// Throws ArgumentError unless each field has a name that OpenCL C allows, and bytes of its own.
WrittenStruct write_struct(std::string_view algorithm, const kiln::dynamic::DataType& type);

} // namespace kiln::algorithms::detail
