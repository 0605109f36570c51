file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kiln_add_program(kiln_command bin EXPORT kilnTargets SOURCES ${sources})
add_executable(kiln::command ALIAS kiln_command)
set_target_properties(kiln_command PROPERTIES OUTPUT_NAME kiln EXPORT_NAME command)
target_include_directories(kiln_command PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(kiln_command PRIVATE
    kiln::algorithms kiln_compiler kiln_types CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
kiln_embed(kiln_command DIR kernels PREFIX kiln)
