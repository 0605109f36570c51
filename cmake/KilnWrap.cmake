# The arguments that kiln_wrap and kiln_bundle both pass to the command, from the caller's arg_DEFINES
# and arg_INCLUDE_DIRS.
function(_kiln_build_arguments result)
    set(arguments "")
    foreach(define IN LISTS arg_DEFINES)
        list(APPEND arguments -D "${define}")
    endforeach()
    foreach(folder IN LISTS arg_INCLUDE_DIRS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND arguments -I "${folder}")
    endforeach()
    set(${result} "${arguments}" PARENT_SCOPE)
endfunction()

# The developer's own configuration must not shape what is built.
set_property(GLOBAL PROPERTY KILN_PLAIN_ENVIRONMENT
    "${CMAKE_COMMAND}" -E env --unset=KILN_CONFIG --unset=KILN_TRACE XDG_CONFIG_HOME=/nonexistent
    --unset=APPDATA)

# kiln_wrap(target file.cl|file.cu... [NAMESPACE name] [CLASS name] [DEFINES NAME=VALUE...]
#           [INCLUDE_DIRS folder...] [INSTANTIATE "kernel<arguments>"...])
#
# Lets `target` write #include "file.cl.hpp" for a class with a typed method for each kernel. A change
# to the file or to one of its headers makes it again. It needs no GPU.
function(kiln_wrap target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;CLASS" "DEFINES;INCLUDE_DIRS;INSTANTIATE")
    if(NOT arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: kiln_wrap(target file.cl|file.cu... [NAMESPACE name] [CLASS name] "
                            "[DEFINES NAME=VALUE...] [INCLUDE_DIRS folder...] [INSTANTIATE instance...])")
    endif()
    _kiln_build_arguments(arguments)
    foreach(instance IN LISTS arg_INSTANTIATE)
        list(APPEND arguments --instantiate "${instance}")
    endforeach()
    if(arg_NAMESPACE)
        list(APPEND arguments --namespace "${arg_NAMESPACE}")
    endif()
    if(arg_CLASS)
        list(APPEND arguments --class "${arg_CLASS}")
    endif()
    get_property(environment GLOBAL PROPERTY KILN_PLAIN_ENVIRONMENT)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/kiln_wrap/${target}")
    file(MAKE_DIRECTORY "${folder}")
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file FILENAME name)
        set(header "${folder}/${name}.hpp")
        add_custom_command(OUTPUT "${header}"
            COMMAND ${environment} ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:kiln::command>" wrap "${file}" ${arguments}
                    --output "${header}" --depfile "${header}.d"
            DEPENDS "${file}" kiln::command
            DEPFILE "${header}.d"
            COMMENT "Wrapping ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE "${header}")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
