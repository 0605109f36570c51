# Each algorithm has a folder with its host and its device code. building_blocks/ has what several
# of them use.

# Static, since a linker would drop a shared library of which a program uses only the headers for
# its kernels.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
kiln_add_static_library(algorithms kilnTargets ${sources})
target_include_directories(kiln_algorithms PRIVATE .)

# Device files are embedded without their folder: fft/fft.cl as kiln/library/fft.cl, and the headers
# for users' kernels as kiln/NAME. So each is first copied to the path that it is embedded under.
#
# Stored tuning results and bundles hold a digest of their sources' text. Any edit, even of a
# comment, to warp.h, philox.h, inline.h or matmul/matmul*.cl voids those that were made from it.
set(public_headers warp.h philox.h)
set(copies "${CMAKE_CURRENT_BINARY_DIR}/device")
set(names "")
file(GLOB device_files CONFIGURE_DEPENDS */*.cl */*.h)
foreach(file IN LISTS device_files)
    cmake_path(GET file FILENAME name)
    if(name IN_LIST public_headers)
        set(name "kiln/${name}")
    else()
        set(name "kiln/library/${name}")
    endif()
    add_custom_command(OUTPUT "${copies}/${name}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${file}" "${copies}/${name}"
        DEPENDS "${file}"
        VERBATIM)
    list(APPEND names "${name}")
endforeach()
_kiln_embed_files(kiln_algorithms "${copies}" "" "${names}")

get_target_property(symbol kiln_algorithms KILN_EMBED_SYMBOL)
target_compile_definitions(kiln_algorithms PRIVATE KILN_LIBRARY_FILES=${symbol})
