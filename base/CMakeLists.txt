# What differs between systems is in folders linux/ and windows/, behind the headers above them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kiln_keep_own_system(sources)
add_library(kiln_base STATIC ${sources})
kiln_compile_options(kiln_base)
target_include_directories(kiln_base PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(kiln_base SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(kiln_base PRIVATE fmt::fmt Threads::Threads)
if(WIN32)
    target_link_libraries(kiln_base PRIVATE Boost::headers advapi32 ntdll)
else()
    target_link_libraries(kiln_base PRIVATE Boost::filesystem ${CMAKE_DL_LIBS})
endif()
# Compiled by themselves, so that only those who call them get their start-up code and libraries.
set_source_files_properties(processes/process_exit.cpp libraries/linux/library.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
