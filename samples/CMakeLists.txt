# application/ and plugin/ are projects of their own, which build against an installed Kiln.

kiln_add_program(kiln-saxpy bin SOURCES saxpy.cpp)
kiln_embed(kiln-saxpy DIR kernels)

find_package(PNG REQUIRED)
add_library(kiln_sample_parts STATIC png.cpp)
kiln_compile_options(kiln_sample_parts)
target_link_libraries(kiln_sample_parts PUBLIC kiln::kiln CLI11::CLI11 fmt::fmt PRIVATE kiln_base PNG::PNG)

kiln_add_program(kiln-mandelbrot bin SOURCES mandelbrot.cpp)
kiln_embed(kiln-mandelbrot DIR kernels)
target_link_libraries(kiln-mandelbrot PRIVATE kiln_sample_parts)

kiln_add_program(kiln-reduce bin SOURCES reduce.cpp)
kiln_wrap(kiln-reduce kernels/statistics.cl)
target_link_libraries(kiln-reduce PRIVATE kiln::algorithms)

kiln_add_program(kiln-particles bin SOURCES particles.cpp)
kiln_embed(kiln-particles DIR kernels)
target_link_libraries(kiln-particles PRIVATE kiln::algorithms kiln_sample_parts)

find_library(SNDFILE_LIBRARY sndfile)
if(SNDFILE_LIBRARY)
    kiln_add_program(kiln-spectrum bin SOURCES spectrum.cpp sound.cpp)
    kiln_wrap(kiln-spectrum kernels/spectrum.cl)
    target_link_libraries(kiln-spectrum PRIVATE kiln::algorithms kiln_sample_parts ${SNDFILE_LIBRARY})
    # With the older kind of run path, libsndfile finds its codecs beside it in a portable tree.
    target_link_options(kiln-spectrum PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
else()
    message(STATUS "Kiln: skipping the spectrum sample: libsndfile was not found")
endif()

if(NOT WIN32 AND TARGET kiln::cuda_headers AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/cublas_v2.h")
    kiln_add_program(kiln-cublas bin SOURCES cublas.cpp)
    kiln_embed(kiln-cublas DIR kernels)
    target_link_libraries(kiln-cublas PRIVATE kiln::cuda_headers ${CMAKE_DL_LIBS})
else()
    message(STATUS "Kiln: skipping the cuBLAS sample: it needs Linux and cublas_v2.h")
endif()

if(TARGET kiln::mpi)
    kiln_add_program(kiln-heat bin SOURCES heat.cpp)
    kiln_embed(kiln-heat DIR kernels)
    target_link_libraries(kiln-heat PRIVATE kiln::mpi kiln_sample_parts)
endif()
