# A .mod file belongs to the compiler that wrote it. So kiln::fortran is no prebuilt library: each
# project compiles the module's source, kiln.f90 in `folder`, with its own compiler.
function(_kiln_add_fortran_module folder)
    if(TARGET kiln::fortran)
        return()
    endif()
    set(modules "${CMAKE_CURRENT_BINARY_DIR}/kiln_fortran_modules")
    add_library(kiln_fortran STATIC EXCLUDE_FROM_ALL "${folder}/kiln.f90")
    add_library(kiln::fortran ALIAS kiln_fortran)
    set_target_properties(kiln_fortran PROPERTIES
        Fortran_MODULE_DIRECTORY "${modules}" Fortran_FORMAT FREE POSITION_INDEPENDENT_CODE ON)
    target_include_directories(kiln_fortran PRIVATE "${folder}" INTERFACE "${modules}")
    target_link_libraries(kiln_fortran PUBLIC kiln::c)
endfunction()
