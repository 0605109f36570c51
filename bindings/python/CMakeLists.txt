# The package `kiln`. In a wheel it is the prefix of an install: the module finds the library in its
# own lib/, and the command in bin/. The build folder has the same shape in python/kiln, by links.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 3 CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/python/kiln")
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(kiln_python NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN kiln ${sources})
kiln_compile_options(kiln_python)
set_target_properties(kiln_python PROPERTIES
    OUTPUT_NAME _native
    LIBRARY_OUTPUT_DIRECTORY "${package}"
    INSTALL_RPATH "$ORIGIN/lib"
    BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(kiln_python PRIVATE kiln::algorithms)
add_dependencies(kiln_python kiln_command)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/kiln"
    kiln/*.py kiln/*.pyi kiln/py.typed)
file(MAKE_DIRECTORY "${package}/algorithms")
foreach(file IN LISTS files)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/kiln/${file}" "${package}/${file}" SYMBOLIC)
endforeach()
foreach(folder bin lib)
    file(CREATE_LINK "../../${folder}" "${package}/${folder}" SYMBOLIC)
endforeach()

if(SKBUILD)
    include(wheel.cmake)
endif()
