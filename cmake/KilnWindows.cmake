# What only a build for Windows needs.

# Gives a program UTF-8 for its arguments, and paths of any length.
function(kiln_add_manifest target)
    if(MSVC)
        target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/program.manifest")
    else()
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:kiln_manifest>)
    endif()
endfunction()

# Gives the threads of a program that links `library` as much stack as on Linux. The front end's limits
# on nesting and the host's kernels count on that.
function(kiln_ask_for_stack library)
    if(MSVC)
        target_link_options(${library} INTERFACE LINKER:/STACK:8388608)
    else()
        target_link_options(${library} INTERFACE LINKER:--stack,8388608)
    endif()
endfunction()

if(MINGW)
    enable_language(RC)
    add_library(kiln_manifest OBJECT cmake/program.rc)
    target_include_directories(kiln_manifest PRIVATE cmake)

    # The DLLs of the compiler's own libraries go beside the programs, and so does that of the zlib which
    # the samples write pictures with.
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS "")
    foreach(name libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll zlib1.dll)
        cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
        find_file(KILN_RUNTIME_${name} ${name} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
            PATHS "${compiler_folder}" ${KILN_RUNTIME_FOLDERS})
        mark_as_advanced(KILN_RUNTIME_${name})
        if(KILN_RUNTIME_${name})
            configure_file("${KILN_RUNTIME_${name}}" bin/${name} COPYONLY)
            list(APPEND CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS "${KILN_RUNTIME_${name}}")
        endif()
    endforeach()
endif()
if(KILN_INSTALL)
    include(InstallRequiredSystemLibraries)
endif()
