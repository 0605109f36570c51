cmake_minimum_required(VERSION 3.25)
project(saxpy LANGUAGES C)

find_package(kiln REQUIRED)
add_executable(saxpy saxpy.c)
target_link_libraries(saxpy PRIVATE kiln::c)
