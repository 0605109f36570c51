# Gives kiln::kiln, kiln::algorithms, kiln::c, kiln::plugin and kiln::command, and the functions
# kiln_embed, kiln_wrap, kiln_bundle and kiln_install_runtime. The component `mpi` adds kiln::mpi. A
# project that has enabled Fortran gets kiln::fortran too.
cmake_policy(VERSION 3.25)

foreach(_kiln_file kilnTargets KilnEmbed KilnWrap KilnBundle KilnInstallRuntime KilnFortran)
    include("${CMAKE_CURRENT_LIST_DIR}/${_kiln_file}.cmake")
endforeach()
if(CMAKE_Fortran_COMPILER_LOADED)
    _kiln_add_fortran_module("${CMAKE_CURRENT_LIST_DIR}/../../../share/kiln/fortran")
endif()

foreach(_kiln_component IN LISTS kiln_FIND_COMPONENTS)
    if(_kiln_component STREQUAL "mpi" AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/kilnMpiTargets.cmake")
        find_package(MPI QUIET COMPONENTS CXX)
        if(MPI_CXX_FOUND)
            include("${CMAKE_CURRENT_LIST_DIR}/kilnMpiTargets.cmake")
        endif()
    endif()
    if(TARGET kiln::${_kiln_component})
        set(kiln_${_kiln_component}_FOUND TRUE)
    elseif(kiln_FIND_REQUIRED_${_kiln_component})
        set(kiln_FOUND FALSE)
        string(CONCAT kiln_NOT_FOUND_MESSAGE
            "Kiln has no '${_kiln_component}' here. 'mpi' needs MPI, now and when Kiln is built. "
            "'fortran' needs that language to be enabled first.")
    endif()
endforeach()
