cmake_minimum_required(VERSION 3.25)
project(squares LANGUAGES CXX)

# Kiln comes from an install, or with -DKILN_GIT=URL from its repository.
if(KILN_GIT)
    include(FetchContent)
    FetchContent_Declare(kiln GIT_REPOSITORY "${KILN_GIT}" GIT_TAG main)
    FetchContent_MakeAvailable(kiln)
else()
    find_package(kiln REQUIRED)
endif()

add_executable(squares main.cpp)
target_link_libraries(squares PRIVATE kiln::kiln kiln::algorithms)
kiln_embed(squares DIR kernels)
kiln_wrap(squares kernels/square.cl)
kiln_install_runtime(squares)

# With -DCUDA_TARGETS="cuda:sm_80;cuda:compute_80", building square.cl needs no CUDA toolkit. The
# wrapper has the same sources, so the bundle serves it too; kiln::algorithms still needs a compiler.
if(CUDA_TARGETS)
    kiln_bundle(squares DIR kernels FILES square.cl TARGETS ${CUDA_TARGETS})
endif()
