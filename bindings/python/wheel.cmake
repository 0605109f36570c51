# What a wheel has beside the package's Python files. It can't hold links, so each library is copied
# under the name by which it is loaded. Those that a machine may lack come along: Boost's, {fmt},
# and OpenCL's loader, which finds the machine's own drivers.
install(TARGETS kiln_python DESTINATION .)
install(TARGETS kiln_command DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/kiln" DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/config/" DESTINATION share/kiln)
install(CODE "set(library [[$<TARGET_SONAME_FILE:kiln>]])" CODE [[
    cmake_path(GET library PARENT_PATH folder)
    file(GLOB plugins "${folder}/kiln/*.so")
    file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${library}" MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR needed
         PRE_INCLUDE_REGEXES "^lib(boost_|fmt|OpenCL)" PRE_EXCLUDE_REGEXES ".")
    foreach(file IN LISTS library needed)
        cmake_path(GET file FILENAME name)
        file(REAL_PATH "${file}" file)
        file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib" RENAME "${name}")
    endforeach()]])
