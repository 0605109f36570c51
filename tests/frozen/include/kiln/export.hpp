#pragma once

/// Marks a symbol that is visible outside the shared library that defines it.
#define KILN_EXPORT __attribute__((visibility("default")))
