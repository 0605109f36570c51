# Only the module's source is installed, so Kiln needs no Fortran compiler. A project that adds Kiln
# as a folder, and has enabled Fortran, gets kiln::fortran here.
include(../../cmake/KilnFortran.cmake)
if(CMAKE_Fortran_COMPILER_LOADED)
    _kiln_add_fortran_module("${CMAKE_CURRENT_SOURCE_DIR}/module")
endif()

if(KILN_INSTALL)
    install(DIRECTORY module/ DESTINATION share/kiln/fortran)
    install(FILES ../../cmake/KilnFortran.cmake DESTINATION lib/cmake/kiln)
    configure_file(../../cmake/kiln-fortran.pc.in kiln-fortran.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/kiln-fortran.pc" DESTINATION lib/pkgconfig)
endif()
