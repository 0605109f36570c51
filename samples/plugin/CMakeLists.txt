cmake_minimum_required(VERSION 3.25)
project(kiln_host_plugin LANGUAGES CXX)

find_package(kiln REQUIRED)

add_library(kiln-host MODULE compiler.cpp plugin.cpp)
target_link_libraries(kiln-host PRIVATE kiln::plugin ${CMAKE_DL_LIBS})
set_target_properties(kiln-host PROPERTIES CXX_VISIBILITY_PRESET hidden)
