file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kiln_base STATIC ${sources})
kiln_compile_options(kiln_base)
target_include_directories(kiln_base PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(kiln_base SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(kiln_base PRIVATE Boost::filesystem fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
# Compiled by themselves, so that only those who call them get their start-up code and libraries.
set_source_files_properties(processes/process_exit.cpp libraries/library.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
