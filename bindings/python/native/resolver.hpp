#pragma once

#include "module.hpp"

namespace kiln::python {

/// Asks the resolver that ../kiln/sources.py keeps under that number. It holds no Python object, so
/// the garbage collector sees every reference to one, and any thread may drop it at any time.
std::shared_ptr<const SourceResolver> python_resolver(std::size_t number);

} // namespace kiln::python
