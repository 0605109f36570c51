# kiln-tests for Windows: all test files but those of left-out.tsv. scripts/test-windows runs it.

set(KILN_TEST_FILES "." CACHE STRING "A regular expression for the test files that kiln-tests is built from")

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(FILTER tests INCLUDE REGEX "${KILN_TEST_FILES}")
file(STRINGS windows/left-out.tsv left_out REGEX "^[^\t]+\\.cpp\t" ENCODING UTF-8)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS windows/left-out.tsv)
list(TRANSFORM left_out REPLACE "\t.*" "")
list(REMOVE_ITEM tests ${left_out})

kiln_add_program(child bin FOR_TESTS SOURCES windows/child.cpp)
target_link_libraries(child PRIVATE kiln_base)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/windows/*.cpp)
kiln_add_program(kiln-tests bin FOR_TESTS SOURCES ${support} ${tests})
# The system's header has macros with names such as `near`, which the tests use too.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${support} PROPERTIES UNITY_GROUP support)
foreach(file IN LISTS tests)
    cmake_path(GET file PARENT_PATH group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(kiln-tests PROPERTIES UNITY_BUILD_MODE GROUP)

kiln_embed(kiln-tests DIR ../samples/kernels)
if(cli/wrap_test.cpp IN_LIST tests)
    kiln_wrap(kiln-tests kernels/wrapped/all-types.cl NAMESPACE wrapped::inner DEFINES FACTOR=3)
    kiln_wrap(kiln-tests kernels/wrapped/move.cl kernels/wrapped/weigh.cl NAMESPACE wrapped)
    kiln_wrap(kiln-tests kernels/wrapped/charged.cl NAMESPACE wrapped DEFINES CHARGE=float)
endif()
if(cli/wrapped_types_test.cpp IN_LIST tests)
    kiln_wrap(kiln-tests kernels/wrapped/push.cu NAMESPACE wrapped::cuda
        INSTANTIATE "sim::scale<int, 2>" "sim::scale<int, 3>" "sim::scale<float, 3>")
endif()
# Clang has these among warnings that GCC takes more narrowly.
target_compile_options(kiln-tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion -Wno-shadow>)
target_include_directories(kiln-tests PRIVATE .)
target_compile_definitions(kiln-tests PRIVATE KILN_CATCH_VERSION=${Catch2_VERSION_MAJOR})
target_link_libraries(kiln-tests PRIVATE
    Catch2::Catch2 kiln::algorithms kiln_test_kernels kiln_compiler kiln_cuda_toolkit
    fmt::fmt nlohmann_json::nlohmann_json PNG::PNG Threads::Threads ws2_32)

# The tests of the C API use POSIX threads, which only MinGW has.
if(MINGW)
    add_subdirectory(bindings)
endif()
