# libkiln-c. src/boundary has how handles, errors and values cross between C and C++, and src/api a
# source for each public header.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(kiln_c SHARED ${sources})
add_library(kiln::c ALIAS kiln_c)
kiln_compile_options(kiln_c)
kiln_public_headers(kiln_c PUBLIC)
kiln_place(kiln_c lib EXPORT kilnTargets)
# The soname doesn't follow libkiln's. Nothing of C++ may reach what links this library.
set_target_properties(kiln_c PROPERTIES
    OUTPUT_NAME kiln-c EXPORT_NAME c VERSION 1.${PROJECT_VERSION} SOVERSION 1
    DEFINE_SYMBOL KILN_C_BUILDING INTERFACE_COMPILE_FEATURES "")
target_include_directories(kiln_c PRIVATE src)
target_link_libraries(kiln_c PRIVATE kiln::kiln kiln::algorithms)
add_dependencies(kiln_c kiln_runtime)
if(WIN32)
    kiln_ask_for_stack(kiln_c)
else()
    set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    target_link_options(kiln_c PRIVATE
        LINKER:-z,nodelete LINKER:--exclude-libs,ALL "LINKER:--version-script=${exports}")
    set_property(TARGET kiln_c APPEND PROPERTY LINK_DEPENDS "${exports}")
endif()

if(KILN_INSTALL)
    configure_file(../../cmake/kiln-c.pc.in kiln-c.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/kiln-c.pc" DESTINATION lib/pkgconfig)
endif()
