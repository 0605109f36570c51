cmake_minimum_required(VERSION 3.25)
project(saxpy LANGUAGES Fortran)

find_package(kiln REQUIRED COMPONENTS fortran)
add_executable(saxpy saxpy.f90)
target_link_libraries(saxpy PRIVATE kiln::fortran)
