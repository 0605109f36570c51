kiln_add_program(kiln-bench bin FOR_TESTS SOURCES
    algorithm_bench.cpp application_kernels.cpp build_bench.cpp check_bench.cpp child_process.cpp discovery_bench.cpp
    files.cpp front_end_bench.cpp host_bench.cpp launch_bench.cpp main.cpp mandelbrot_bench.cpp measure.cpp memory_bench.cpp mpi_bench.cpp
    options.cpp peers.cpp python_bench.cpp scaling_bench.cpp translation_bench.cpp twin_bench.cpp
    libraries/library.cpp sweep/arrays.cpp sweep/draws.cpp sweep/fourier.cpp sweep/matrices.cpp sweep/sweep.cpp)
kiln_embed(kiln-bench DIR kernels)
kiln_embed(kiln-bench DIR ../samples/kernels)
target_include_directories(kiln-bench PRIVATE .)
target_link_libraries(kiln-bench PRIVATE
    kiln::algorithms kiln_compiler CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

if(TARGET OpenCL::OpenCL)
    target_sources(kiln-bench PRIVATE boost_compute.cpp raw_opencl.cpp libraries/boost_algorithms.cpp libraries/opencl.cpp)
    # Boost.Compute's host code only puts kernels together, and takes long to optimise.
    set_source_files_properties(libraries/boost_algorithms.cpp PROPERTIES
        COMPILE_OPTIONS "-O0;-g0;-fno-sanitize=all" SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_OPENCL BOOST_BIND_GLOBAL_PLACEHOLDERS)
    target_link_libraries(kiln-bench PRIVATE OpenCL::OpenCL Boost::filesystem)
    find_library(CLFFT_LIBRARY clFFT)
    if(CLFFT_LIBRARY)
        target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CLFFT)
        target_link_libraries(kiln-bench PRIVATE ${CLFFT_LIBRARY})
    endif()
    find_library(CLBLAST_LIBRARY clblast)
    if(CLBLAST_LIBRARY)
        target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CLBLAST)
        target_link_libraries(kiln-bench PRIVATE ${CLBLAST_LIBRARY})
    endif()
endif()
if(TARGET kiln::cuda_headers)
    target_sources(kiln-bench PRIVATE raw_cuda.cpp libraries/nvidia.cpp)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CUDA)
    target_link_libraries(kiln-bench PRIVATE kiln::cuda_headers ${CMAKE_DL_LIBS})
endif()

# CUB's device-wide algorithms need nvcc, which takes minutes over them. So the module with NVIDIA's
# libraries is only built when its target is named, as scripts/portable-tree does.
add_custom_target(kiln_bench_nvidia)
if(TARGET kiln::cuda_headers AND KILN_NVCC AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/cufft.h"
   AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/cublas_v2.h")
    set(KILN_BENCH_ARCHITECTURE sm_90 CACHE STRING "The GPU that kiln-bench's baselines are compiled for")
    set(folder "${PROJECT_BINARY_DIR}/lib/kiln-bench")
    file(MAKE_DIRECTORY "${folder}")
    set(objects "")
    foreach(name cub_arrays cub_sorts fft_and_blas)
        add_custom_command(OUTPUT ${name}.o
            COMMAND "${KILN_NVCC}" -O2 -std=c++17 -c -Xcompiler -fPIC -arch=${KILN_BENCH_ARCHITECTURE}
                    "${CMAKE_CURRENT_SOURCE_DIR}/libraries/nvidia/${name}.cu" -o ${name}.o
            DEPENDS libraries/nvidia/${name}.cu libraries/nvidia/module.hpp libraries/problems.hpp
            VERBATIM)
        list(APPEND objects ${name}.o)
    endforeach()
    add_custom_command(OUTPUT "${folder}/nvidia.so"
        COMMAND "${KILN_NVCC}" -shared -arch=${KILN_BENCH_ARCHITECTURE} ${objects} -lcufft -lcublas
                -o "${folder}/nvidia.so"
        DEPENDS ${objects}
        VERBATIM)
    add_custom_target(kiln_bench_nvidia_module DEPENDS "${folder}/nvidia.so")
    add_dependencies(kiln_bench_nvidia kiln_bench_nvidia_module)
    if(KILN_INSTALL AND KILN_INSTALL_TESTS)
        install(FILES "${folder}/nvidia.so" DESTINATION lib/kiln-bench OPTIONAL)
    endif()
endif()
