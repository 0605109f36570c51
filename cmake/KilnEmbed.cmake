# kiln_embed(target DIR folder [PREFIX name])
#
# Compiles every file below `folder` into `target`. Each is then found by its path inside the
# folder, after `PREFIX/` if one is given. Changing, adding or removing a file rebuilds the target.
# All targets of a program share these names, so a library should give a PREFIX.
function(kiln_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIR;PREFIX" "")
    if(NOT arg_DIR OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: kiln_embed(target DIR folder [PREFIX name])")
    endif()
    cmake_path(ABSOLUTE_PATH arg_DIR NORMALIZE)
    if(NOT IS_DIRECTORY "${arg_DIR}")
        message(FATAL_ERROR "kiln_embed: ${arg_DIR} is not a folder")
    endif()

    # In a pattern, brackets and wildcards in the folder's own name must stand for themselves.
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${arg_DIR}")
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${arg_DIR}" "${pattern}/*")
    list(FILTER names EXCLUDE REGEX "(^|/)\\.|~$")
    if(NOT names)
        message(FATAL_ERROR "kiln_embed: ${arg_DIR} has no files")
    endif()
    _kiln_embed_files(${target} "${arg_DIR}" "${arg_PREFIX}" "${names}")
endfunction()

function(_kiln_embed_files target folder prefix names)
    list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE files)

    string(SHA1 id "${target};${folder};${prefix};${names}")
    string(SUBSTRING "${id}" 0 16 id)
    set(symbol "kiln_embedded_${id}")
    set(base "${CMAKE_CURRENT_BINARY_DIR}/kiln_embed/${symbol}")
    # Written only when it differs, so that the list is a dependency like any other.
    file(GENERATE OUTPUT "${base}.txt" CONTENT "${names}")

    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/KilnEmbedScript.cmake")
    add_custom_command(OUTPUT "${base}.cpp"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DPREFIX=${prefix}"
                "-DOWNER=${target}" "-DBASE=${base}" "-DSYMBOL=${symbol}" -P "${script}"
        DEPENDS ${files} "${base}.txt" "${script}"
        COMMENT "Embedding ${folder}"
        VERBATIM)
    target_sources(${target} PRIVATE "${base}.cpp")
    set_target_properties(${target} PROPERTIES KILN_EMBED_SYMBOL ${symbol})
    set_source_files_properties("${base}.cpp" TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

    # Nothing refers to the generated object, so a linker would leave it in a static library.
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
        if(MSVC)
            target_link_options(${target} INTERFACE "LINKER:/INCLUDE:${symbol}")
        else()
            target_link_options(${target} INTERFACE "LINKER:--undefined=${symbol}")
        endif()
    endif()
endfunction()
