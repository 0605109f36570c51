# Installs what Kiln needs into a prefix for MinGW, for which Debian has no packages of it.
# scripts/windows-dependencies unpacks the source packages into SOURCES, and builds this.
cmake_minimum_required(VERSION 3.25)
project(kiln_windows_dependencies LANGUAGES C CXX ASM)

# The system's headers of these are the same on Windows.
set(headers "${CMAKE_INSTALL_PREFIX}/include")
file(MAKE_DIRECTORY "${headers}")
file(GLOB curl_headers /usr/include/*/curl)
foreach(name IN ITEMS boost catch2 CL CLI fmt nlohmann xxhash.h LISTS curl_headers)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY /usr/include OUTPUT_VARIABLE path)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK "${path}" "${headers}/${name}" SYMBOLIC)
endforeach()

# Lets find_package(name) find `targets`, at the version that dpkg has of `package`.
include(CMakePackageConfigHelpers)
function(offer name package)
    execute_process(COMMAND dpkg-query --show [[--showformat=${source:Upstream-Version}]] ${package}
        OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[0-9.]+" version "${version}")
    write_basic_package_version_file(${name}ConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
    install(TARGETS ${ARGN} EXPORT ${name} INCLUDES DESTINATION include)
    install(EXPORT ${name} NAMESPACE ${name}:: FILE ${name}Config.cmake DESTINATION lib/cmake/${name})
    install(FILES "${PROJECT_BINARY_DIR}/${name}ConfigVersion.cmake" DESTINATION lib/cmake/${name})
endfunction()

foreach(target headers Catch2 CLI11 nlohmann_json)
    add_library(${target} INTERFACE)
endforeach()
offer(Catch2 catch2 Catch2)
offer(CLI11 libcli11-dev CLI11)
offer(nlohmann_json nlohmann-json3-dev nlohmann_json)

add_library(fmt STATIC "${SOURCES}/fmtlib/src/format.cc")
target_include_directories(fmt PRIVATE "${headers}")
offer(fmt libfmt-dev fmt)

set(folder "${SOURCES}/boost/libs/context/src")
add_library(context STATIC "${folder}/windows/stack_traits.cpp")
foreach(name jump make ontop)
    target_sources(context PRIVATE "${folder}/asm/${name}_x86_64_ms_pe_gas.asm")
    set_source_files_properties("${folder}/asm/${name}_x86_64_ms_pe_gas.asm"
        PROPERTIES LANGUAGE ASM COMPILE_OPTIONS "-xassembler;-fno-integrated-as")
endforeach()
target_include_directories(context PRIVATE "${headers}")
offer(Boost libboost-dev headers context)

set(folder "${SOURCES}/libpng")
file(GLOB sources "${folder}/png*.c")
list(FILTER sources EXCLUDE REGEX "pngtest.c$")
configure_file("${folder}/scripts/pnglibconf.h.prebuilt" "${headers}/pnglibconf.h" COPYONLY)
add_library(png STATIC ${sources})
target_include_directories(png PRIVATE "${headers}")
install(TARGETS png)
install(FILES "${folder}/png.h" "${folder}/pngconf.h" TYPE INCLUDE)

# OpenCL.dll comes with a driver, or with Wine. To link to it takes only its functions' names.
file(STRINGS /usr/include/CL/cl.h functions REGEX "^cl[A-Z][A-Za-z0-9]+\\(")
string(REGEX MATCHALL "(^|;)cl[A-Z][A-Za-z0-9]+" functions "${functions}")
list(JOIN functions "\n" functions)
file(WRITE "${PROJECT_BINARY_DIR}/OpenCL.def" "LIBRARY OpenCL.dll\nEXPORTS\n${functions}\n")
execute_process(COMMAND x86_64-w64-mingw32-dlltool --input-def OpenCL.def --output-lib libOpenCL.a
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
install(FILES "${PROJECT_BINARY_DIR}/libOpenCL.a" TYPE LIB)

# Wine has the whole of Linux's tree as the drive Z.
add_executable(compiler compiler.cpp)
target_compile_features(compiler PRIVATE cxx_std_20)
target_compile_definitions(compiler PRIVATE ZIG="Z:${ZIG}" GCC="Z:${gcc_folder}" MINGW="Z:/usr/${triple}")
target_link_options(compiler PRIVATE -static -municode)
set_target_properties(compiler PROPERTIES OUTPUT_NAME clang++)
install(TARGETS compiler DESTINATION compiler)
