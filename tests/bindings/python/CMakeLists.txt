if(NOT TARGET kiln_python)
    add_test(NAME python COMMAND "${scripts}/skip" "the Python package, which KILN_BUILD_PYTHON builds")
    set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77)
    return()
endif()

list(APPEND environment "PYTHONPATH=${PROJECT_BINARY_DIR}/python" PYTHONDONTWRITEBYTECODE=1)
# The interpreter has no sanitizer, so that is loaded first, with the C++ library whose `throw` it
# wraps. Python frees little at its exit; nanobind reports the package's own leaks.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=(a|t)(ddress|hread)")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=lib${CMAKE_MATCH_1}san.so
        OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND environment "LD_PRELOAD=${sanitizer}:libstdc++.so.6"
        "ASAN_OPTIONS=${asan_options}:detect_leaks=0")
endif()
add_test(NAME python COMMAND "${Python_EXECUTABLE}" -m pytest -q -rfEs -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900 COST 100)
