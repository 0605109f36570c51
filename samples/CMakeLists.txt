kiln_add_program(kiln-saxpy bin SOURCES saxpy.cpp)
kiln_embed(kiln-saxpy DIR kernels)

find_package(PNG REQUIRED)
kiln_add_program(kiln-mandelbrot bin SOURCES mandelbrot.cpp png.cpp)
kiln_embed(kiln-mandelbrot DIR kernels)
target_link_libraries(kiln-mandelbrot PRIVATE CLI11::CLI11 fmt::fmt PNG::PNG)
