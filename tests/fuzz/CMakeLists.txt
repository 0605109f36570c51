# The targets reach below the public API, so they take the library's objects and single sources.
set(root "${PROJECT_SOURCE_DIR}")
add_executable(kiln-fuzz source_targets.cpp stored_targets.cpp text_targets.cpp ../support/files.cpp
    ../support/linux/files.cpp
    $<TARGET_OBJECTS:kiln> ${root}/cli/values/array.cpp ${root}/cli/values/counts.cpp
    ${root}/cli/io/files.cpp ${root}/cli/values/npy.cpp ${root}/cli/values/npy_fields.cpp
    ${root}/plugins/cuda/compile/build_log.cpp
    ${root}/plugins/cuda/compile/entry_point.cpp ${root}/plugins/opencl/compile/build_log.cpp
    ${root}/plugins/host/compile/cuda_cpp/assembly.cpp ${root}/plugins/host/compile/cuda_cpp/rewrite.cpp)
kiln_compile_options(kiln-fuzz)
kiln_place(kiln-fuzz bin FOR_TESTS)
kiln_embed(kiln-fuzz DIR ../kernels)
add_dependencies(kiln-fuzz kiln kiln-alpha)
target_include_directories(kiln-fuzz PRIVATE .. ${root} ${root}/core/src)
target_link_libraries(kiln-fuzz PRIVATE kiln_backend_kit $<TARGET_PROPERTY:kiln,LINK_LIBRARIES>)

if(KILN_LIBFUZZER)
    target_sources(kiln-fuzz PRIVATE libfuzzer_main.cpp)
    target_link_options(kiln-fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_sources(kiln-fuzz PRIVATE seeded_main.cpp)
    target_compile_options(kiln-fuzz PRIVATE -O0)
endif()
