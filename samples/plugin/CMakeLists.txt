cmake_minimum_required(VERSION 3.25)
project(kiln_serial_plugin LANGUAGES CXX)

find_package(kiln REQUIRED)

add_library(kiln-serial MODULE compiler.cpp plugin.cpp)
target_link_libraries(kiln-serial PRIVATE kiln::plugin ${CMAKE_DL_LIBS})
set_target_properties(kiln-serial PROPERTIES CXX_VISIBILITY_PRESET hidden)
