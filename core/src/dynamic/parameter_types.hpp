#pragma once

#include <kiln/dynamic/data_type.hpp>
#include <kiln/program.hpp>

namespace kiln::detail {

/// What a parameter takes, or points to.
struct ParameterType {
    dynamic::DataType type{};
    /// Why a struct has no fields, if that is so.
    std::string unknown_because{};
};

/// As far as the signature tells: a struct has only its size, and what has no type is bytes.
dynamic::DataType declared_type(const Parameter& parameter);

/// One for each parameter of a kernel of `program`, with the fields that its sources give.
std::vector<ParameterType> read_parameter_types(const Program& program, const Signature& kernel);

} // namespace kiln::detail
