# The tests of the C API and of the Fortran module. Kiln itself needs neither compiler.
enable_language(C)
include(CheckLanguage)
check_language(Fortran)

# The presets give the sanitizers only to C++. So that links these programs, and the same compiler's
# C and Fortran are sanitized too.
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizers "${CMAKE_CXX_FLAGS}")

# kiln_add_binding_program(target folder language file...)
function(kiln_add_binding_program target folder language)
    add_executable(${target} ${ARGN})
    kiln_place(${target} ${folder} FOR_TESTS)
    set_target_properties(${target} PROPERTIES
        LINKER_LANGUAGE CXX UNITY_BUILD OFF C_STANDARD 99 C_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${KILN_WARNINGS_AS_ERRORS})
    target_compile_options(${target} PRIVATE -O0
        "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>")
    if(CMAKE_${language}_COMPILER_ID STREQUAL CMAKE_CXX_COMPILER_ID)
        target_compile_options(${target} PRIVATE ${sanitizers})
    endif()
    target_link_libraries(${target} PRIVATE kiln::c)
endfunction()

add_library(kiln_binding_test_parts OBJECT c/tested_devices.c)
target_compile_definitions(kiln_binding_test_parts PRIVATE _XOPEN_SOURCE=700)
set_target_properties(kiln_binding_test_parts PROPERTIES UNITY_BUILD OFF)
target_link_libraries(kiln_binding_test_parts PUBLIC kiln::c)

# C99 has no raw strings, and promises no literal of that length.
file(READ kernels.cl bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(CONFIGURE OUTPUT kernels.cl.inc CONTENT "@bytes@ 0\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels.cl)
target_sources(kiln_binding_test_parts PRIVATE c/test_kernels.c)
target_include_directories(kiln_binding_test_parts SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB sources CONFIGURE_DEPENDS c/*_test.c)
kiln_add_binding_program(kiln-c-tests bin C c/harness.c ${sources})
target_link_libraries(kiln-c-tests PRIVATE kiln_binding_test_parts Threads::Threads)
add_test(NAME c COMMAND kiln-c-tests)
add_test(NAME c-abi COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/c/check_abi.py"
    $<TARGET_FILE:kiln::c> "${CMAKE_C_COMPILER}" "${CMAKE_CXX_COMPILER}" ${sanitizers})

# The sample is meant to be built by itself. Here it gets the warnings and the linters.
kiln_add_binding_program(kiln-c-saxpy ${fixtures} C ../../samples/c/saxpy.c)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 900)
