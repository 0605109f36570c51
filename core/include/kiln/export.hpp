#pragma once

// KILN_EXPORT marks what libkiln offers, and KILN_PLUGIN_EXPORT a plugin's entry.
//
// On Windows the first is no `dllimport` for those who use the library. They link without it, and a
// plugin, which shares classes with libkiln but doesn't link it, must have its own copy of their
// inline members.
#ifdef _WIN32
#define KILN_PLUGIN_EXPORT __declspec(dllexport)
#else
#define KILN_PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

#if defined(_WIN32) && !defined(KILN_BUILDING_LIBRARY)
#define KILN_EXPORT
#else
#define KILN_EXPORT KILN_PLUGIN_EXPORT
#endif
