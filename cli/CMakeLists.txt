file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kiln_add_program(kiln_command bin SOURCES ${sources})
set_target_properties(kiln_command PROPERTIES OUTPUT_NAME kiln)
target_link_libraries(kiln_command PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
