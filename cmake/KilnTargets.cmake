# How each kind of Kiln's own targets is compiled, and where it goes. The build folder and an
# install have the same shape, and all paths between their files are relative.

# Takes from the list `name` the files in the folders linux/ or windows/ that are for the other system.
function(kiln_keep_own_system name)
    if(WIN32)
        list(FILTER ${name} EXCLUDE REGEX "/linux/[^/]*$")
    else()
        list(FILTER ${name} EXCLUDE REGEX "/windows/[^/]*$")
    endif()
    set(${name} "${${name}}" PARENT_SCOPE)
endfunction()

function(kiln_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        COMPILE_WARNING_AS_ERROR ${KILN_WARNINGS_AS_ERRORS})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX=1 _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        # 5030 is about the hints for GCC, such as [[gnu::cold]]. The others are about the standard
        # library's classes in exported ones, for which a plugin's ABI is checked.
        target_compile_options(${target} PRIVATE
            /W3 /utf-8 /permissive- /Zc:preprocessor /Zc:__cplusplus /bigobj /wd5030 /wd4251 /wd4275)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor
        # GCC 12 sees overlaps in std::string's operator+ that aren't there.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
endfunction()

# Where `folder` of a Linux install is on this system. Windows has no run paths, so libkiln is in bin/
# with all programs, and what is below lib/ moves along.
function(kiln_own_folder folder result)
    if(WIN32)
        string(REGEX REPLACE "^lib(/|$)" "bin\\1" folder "${folder}")
    endif()
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# kiln_place(target folder [FOR_TESTS] [EXPORT set])
function(kiln_place target folder)
    cmake_parse_arguments(arg "FOR_TESTS" "EXPORT" "" ${ARGN})
    file(RELATIVE_PATH to_lib "/${folder}" "/lib")
    kiln_own_folder(${folder} code_folder)
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
        set(code_folder bin)
        kiln_add_manifest(${target})
    endif()
    # An expression keeps Visual Studio from adding a folder for each configuration.
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${code_folder}>"
        LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${code_folder}>"
        ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${folder}>"
        INSTALL_RPATH "$ORIGIN/${to_lib}"
        INSTALL_RPATH_USE_LINK_PATH ON
        BUILD_WITH_INSTALL_RPATH ON)
    if(arg_EXPORT)
        set(export EXPORT ${arg_EXPORT})
    endif()
    if(KILN_INSTALL AND (KILN_INSTALL_TESTS OR NOT arg_FOR_TESTS))
        install(TARGETS ${target} ${export} RUNTIME DESTINATION "${code_folder}"
            LIBRARY DESTINATION "${code_folder}" ARCHIVE DESTINATION "${folder}" INCLUDES DESTINATION include)
    endif()
endfunction()

# Makes the folder include/ public.
function(kiln_public_headers target scope)
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    if(KILN_INSTALL)
        install(DIRECTORY include/ DESTINATION include)
    endif()
endfunction()

# kiln::NAME, a library on the public API. It may use the headers of nlohmann/json and xxHash.
function(kiln_add_static_library name export)
    set(target kiln_${name})
    add_library(${target} STATIC ${ARGN})
    add_library(kiln::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME kiln-${name} EXPORT_NAME ${name})
    kiln_compile_options(${target})
    kiln_public_headers(${target} PUBLIC)
    kiln_place(${target} lib EXPORT ${export})
    target_include_directories(${target} SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}"
        $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${target} PUBLIC kiln::kiln)
endfunction()

# kiln_add_program(target folder [FOR_TESTS] SOURCES file...)
function(kiln_add_program target folder)
    cmake_parse_arguments(arg "" "" "SOURCES" ${ARGN})
    add_executable(${target} ${arg_SOURCES})
    kiln_compile_options(${target})
    kiln_place(${target} ${folder} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${target} PRIVATE kiln::kiln)
endfunction()

# kiln_add_plugin(target folder [FOR_TESTS] SOURCES file...)
function(kiln_add_plugin target folder)
    cmake_parse_arguments(arg "" "" "SOURCES" ${ARGN})
    add_library(${target} MODULE ${arg_SOURCES})
    kiln_compile_options(${target})
    kiln_place(${target} ${folder} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${target} PRIVATE kiln::plugin)
    # The name is the same with every compiler, and so is its manifest's.
    set_target_properties(${target} PROPERTIES PREFIX lib)
    if(NOT WIN32)
        set(exports "${PROJECT_SOURCE_DIR}/cmake/plugin.map")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${exports}")
    endif()
endfunction()

# For code that can't use kiln_embed: lets `target` write #include "NAME.inc" for a string literal
# with the text of each file.
function(kiln_quote_files target)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/quoted")
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(GET file FILENAME name)
        file(READ "${file}" text)
        file(CONFIGURE OUTPUT "${folder}/${name}.inc" CONTENT "R\"kiln(@text@)kiln\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()

# The same for all files below a folder: `output` lists {"name", "text"} for each.
function(kiln_quote_folder target folder output)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    set(entries "")
    foreach(name IN LISTS names)
        file(READ "${folder}/${name}" text)
        string(APPEND entries "{\"${name}\", R\"kiln(${text})kiln\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
    endforeach()
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/quoted/${output}" CONTENT "@entries@" @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/quoted")
endfunction()
