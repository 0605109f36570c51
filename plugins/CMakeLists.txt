# What the two backends both need to serve the plugin interface.
file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.cpp)
add_library(kiln_plugin_shared STATIC ${shared_sources})
kiln_compile_options(kiln_plugin_shared)
target_include_directories(kiln_plugin_shared PUBLIC .)
target_link_libraries(kiln_plugin_shared PUBLIC kiln::plugin kiln_compiler fmt::fmt)

if(TARGET OpenCL::OpenCL)
    file(GLOB opencl_sources CONFIGURE_DEPENDS opencl/*.cpp)
    kiln_add_plugin(kiln-opencl lib/kiln SOURCES ${opencl_sources})
    kiln_quote_files(kiln-opencl opencl/driver_macros.cl opencl/far_moves.cl)
    target_link_libraries(kiln-opencl PRIVATE kiln_plugin_shared OpenCL::OpenCL ${CMAKE_DL_LIBS})
else()
    message(STATUS "Kiln: skipping the OpenCL plugin: the OpenCL headers and loader were not found")
endif()

# The search for a toolkit needs none, and the tests link it too.
file(GLOB toolkit_sources CONFIGURE_DEPENDS cuda/toolkit/*.cpp)
add_library(kiln_cuda_toolkit STATIC ${toolkit_sources})
kiln_compile_options(kiln_cuda_toolkit)
target_include_directories(kiln_cuda_toolkit PUBLIC .)
target_link_libraries(kiln_cuda_toolkit PRIVATE kiln::plugin fmt::fmt)

if(TARGET kiln::cuda_headers)
    file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.cpp)
    kiln_add_plugin(kiln-cuda lib/kiln SOURCES ${cuda_sources})
    file(GLOB device_code CONFIGURE_DEPENDS cuda/*.cuh)
    kiln_quote_files(kiln-cuda ${device_code})
    # For os/watchdog.hpp, which needs nothing of the library.
    target_include_directories(kiln-cuda PRIVATE ../core/src)
    target_link_libraries(kiln-cuda PRIVATE
        kiln_plugin_shared kiln_cuda_toolkit kiln::cuda_headers Boost::filesystem ${CMAKE_DL_LIBS})
else()
    message(STATUS "Kiln: skipping the CUDA plugin: it is switched off, or cuda.h and nvrtc.h were "
                   "not found (set KILN_CUDA_INCLUDE_DIR)")
endif()

if(TARGET CURL::libcurl)
    file(GLOB url_sources CONFIGURE_DEPENDS url/*.cpp)
    kiln_add_plugin(kiln-url lib/kiln SOURCES ${url_sources})
    target_include_directories(kiln-url PRIVATE .)
    target_link_libraries(kiln-url PRIVATE CURL::libcurl fmt::fmt)
else()
    message(STATUS "Kiln: skipping the url plugin: libcurl was not found")
endif()

# With its manifest beside it, a plugin is only loaded when it is wanted.
foreach(name cuda opencl url)
    if(TARGET kiln-${name})
        set(manifest "${PROJECT_BINARY_DIR}/lib/kiln/libkiln-${name}.kilnplugin")
        configure_file(${name}/manifest.json "${manifest}" COPYONLY)
        if(KILN_INSTALL)
            install(FILES "${manifest}" DESTINATION lib/kiln)
        endif()
    endif()
endforeach()

# The headers for programs that also use a vendor's API by themselves.
foreach(backend cuda opencl)
    target_include_directories(kiln INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${backend}/include>")
    if(KILN_INSTALL)
        install(DIRECTORY ${backend}/include/ DESTINATION include)
    endif()
endforeach()
