kiln_add_program(kiln-bench bin FOR_TESTS SOURCES
    application_kernels.cpp build_bench.cpp child_process.cpp launch_bench.cpp main.cpp measure.cpp
    discovery_bench.cpp mandelbrot_bench.cpp memory_bench.cpp options.cpp peers.cpp
    translation_bench.cpp)
kiln_embed(kiln-bench DIR kernels)
kiln_embed(kiln-bench DIR ../samples/kernels)
target_link_libraries(kiln-bench PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

if(TARGET OpenCL::OpenCL)
    target_sources(kiln-bench PRIVATE boost_compute.cpp raw_opencl.cpp)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_OPENCL)
    target_link_libraries(kiln-bench PRIVATE OpenCL::OpenCL Boost::filesystem)
endif()
if(TARGET kiln::cuda_headers)
    target_sources(kiln-bench PRIVATE raw_cuda.cpp)
    target_compile_definitions(kiln-bench PRIVATE KILN_BENCH_CUDA)
    target_link_libraries(kiln-bench PRIVATE kiln::cuda_headers ${CMAKE_DL_LIBS})
endif()
