kiln_add_program(kiln-bench bin FOR_TESTS SOURCES
    algorithm_bench.cpp application_kernels.cpp build_bench.cpp check_bench.cpp child_process.cpp discovery_bench.cpp
    files.cpp front_end_bench.cpp host_bench.cpp launch_bench.cpp main.cpp mandelbrot_bench.cpp measure.cpp memory_bench.cpp mpi_bench.cpp
    options.cpp peers.cpp scaling_bench.cpp translation_bench.cpp twin_bench.cpp)
kiln_embed(kiln-bench DIR kernels)
kiln_embed(kiln-bench DIR ../samples/kernels)
target_include_directories(kiln-bench PRIVATE .)
target_link_libraries(kiln-bench PRIVATE
    kiln::algorithms kiln_compiler CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

if(TARGET OpenCL::OpenCL)
    target_sources(kiln-bench PRIVATE boost_compute.cpp raw_opencl.cpp libraries/opencl.cpp)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_OPENCL BOOST_BIND_GLOBAL_PLACEHOLDERS)
    target_link_libraries(kiln-bench PRIVATE OpenCL::OpenCL Boost::filesystem)
    find_library(CLFFT_LIBRARY clFFT)
    if(CLFFT_LIBRARY)
        target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CLFFT)
        target_link_libraries(kiln-bench PRIVATE ${CLFFT_LIBRARY})
    endif()
endif()
if(TARGET kiln::cuda_headers)
    target_sources(kiln-bench PRIVATE raw_cuda.cpp libraries/nvidia.cpp)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CUDA)
    target_link_libraries(kiln-bench PRIVATE kiln::cuda_headers ${CMAKE_DL_LIBS})
endif()

# CUB's device-wide algorithms need nvcc.
if(TARGET kiln::cuda_headers AND KILN_NVCC AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/cufft.h"
   AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/cublas_v2.h")
    set(folder "${PROJECT_BINARY_DIR}/lib/kiln-bench")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${folder}/nvidia.so"
        COMMAND "${KILN_NVCC}" -O2 -std=c++17 -shared -Xcompiler -fPIC
                -gencode=arch=compute_90,code=[sm_90,compute_90]
                -gencode=arch=compute_75,code=compute_75
                "${CMAKE_CURRENT_SOURCE_DIR}/libraries/nvidia_module.cu" -lcufft -lcublas
                -o "${folder}/nvidia.so"
        DEPENDS libraries/nvidia_module.cu libraries/nvidia_module.hpp
        VERBATIM)
    add_custom_target(kiln_bench_nvidia ALL DEPENDS "${folder}/nvidia.so")
    if(KILN_INSTALL AND KILN_INSTALL_TESTS)
        install(FILES "${folder}/nvidia.so" DESTINATION lib/kiln-bench)
    endif()
endif()
