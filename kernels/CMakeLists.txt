# Static, since a linker would drop a shared library of which a program uses only the headers for
# its kernels.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
kiln_add_static_library(algorithms kilnTargets ${sources})
kiln_embed(kiln_algorithms DIR device)
get_target_property(symbol kiln_algorithms KILN_EMBED_SYMBOL)
target_compile_definitions(kiln_algorithms PRIVATE KILN_LIBRARY_FILES=${symbol})
