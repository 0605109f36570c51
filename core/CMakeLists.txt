# The headers alone, for plugins: they don't link the library.
add_library(kiln_plugin INTERFACE)
add_library(kiln::plugin ALIAS kiln_plugin)
target_include_directories(kiln_plugin INTERFACE include)
target_compile_features(kiln_plugin INTERFACE cxx_std_20)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(kiln SHARED ${sources})
add_library(kiln::kiln ALIAS kiln)
kiln_compile_options(kiln)
kiln_place(kiln lib)
set_target_properties(kiln PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(kiln PUBLIC include PRIVATE src)
set_property(SOURCE src/runtime/runtime.cpp
    PROPERTY COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
target_link_libraries(kiln PRIVATE
    Boost::filesystem fmt::fmt nlohmann_json::nlohmann_json xxHash::xxhash Threads::Threads
    ${CMAKE_DL_LIBS})
target_link_options(kiln PRIVATE LINKER:-z,nodelete)

kiln_add_program(kiln-worker lib/kiln SOURCES worker/main.cpp)
target_include_directories(kiln-worker PRIVATE src)

install(DIRECTORY include/ DESTINATION include)
