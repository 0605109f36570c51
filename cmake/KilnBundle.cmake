# kiln_bundle(target FILES file... TARGETS cuda:sm_90... [DIR folder] [WITH_SOURCES]
#             [DEFINES NAME=VALUE...] [INCLUDE_DIRS folder...])
#
# Compiles the programs when `target` is built, and embeds the bundle in it. The files count from DIR,
# else from the current source folder, and the application builds them by those very names.
function(kiln_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_SOURCES" "DIR" "FILES;TARGETS;DEFINES;INCLUDE_DIRS")
    if(NOT arg_FILES OR NOT arg_TARGETS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: kiln_bundle(target FILES file... TARGETS target... [DIR folder] "
                            "[WITH_SOURCES] [DEFINES NAME=VALUE...] [INCLUDE_DIRS folder...])")
    endif()
    _kiln_build_arguments(arguments)
    foreach(name IN LISTS arg_TARGETS)
        list(APPEND arguments --target "${name}")
    endforeach()
    if(arg_WITH_SOURCES)
        list(APPEND arguments --with-sources)
    endif()
    set(source_folder "${arg_DIR}")
    cmake_path(ABSOLUTE_PATH source_folder NORMALIZE)

    string(SHA1 id "${source_folder};${arg_FILES};${arguments}")
    string(SUBSTRING "${id}" 0 8 id)
    set(name "${target}-${id}.kilnbundle")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/kiln_bundle")
    file(MAKE_DIRECTORY "${folder}")
    get_property(environment GLOBAL PROPERTY KILN_PLAIN_ENVIRONMENT)
    add_custom_command(OUTPUT "${folder}/${name}"
        COMMAND ${environment} ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:kiln::command>"
                bundle ${arg_FILES} ${arguments}
                --output "${folder}/${name}" --depfile "${folder}/${name}.d"
        WORKING_DIRECTORY "${source_folder}"
        DEPENDS kiln::command
        DEPFILE "${folder}/${name}.d"
        VERBATIM)
    _kiln_embed_files(${target} "${folder}" "" "${name}")
endfunction()
