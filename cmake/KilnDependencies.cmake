# Everything comes from the system. scripts/packages names the Debian and Ubuntu packages.

if(WIN32)
    find_package(Boost 1.74 CONFIG REQUIRED OPTIONAL_COMPONENTS context)
else()
    # Debian's static Boost.Filesystem can't be linked into a shared library.
    set(Boost_USE_STATIC_LIBS OFF)
    find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem OPTIONAL_COMPONENTS context)
endif()
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(Threads REQUIRED)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# A plugin whose dependency is missing is left out.
find_package(OpenCL 1.2 QUIET)
if(TARGET OpenCL::OpenCL)
    set_property(TARGET OpenCL::OpenCL APPEND PROPERTY
        INTERFACE_COMPILE_DEFINITIONS CL_TARGET_OPENCL_VERSION=120)
endif()
find_package(CURL 7.85 QUIET)
if(WIN32 AND NOT CURL_FOUND AND CURL_VERSION_STRING VERSION_GREATER_EQUAL 7.85)
    # libcurl is opened at run time, so its headers are enough.
    set(CURL_INCLUDE_DIRS "${CURL_INCLUDE_DIR}")
endif()

# Of CUDA only the headers are needed: its libraries are opened at run time.
find_program(KILN_NVCC nvcc)
mark_as_advanced(KILN_NVCC)
set(nvcc_toolkit "")
if(KILN_NVCC)
    file(REAL_PATH "${KILN_NVCC}" nvcc_toolkit)
    cmake_path(GET nvcc_toolkit PARENT_PATH nvcc_toolkit)
    cmake_path(GET nvcc_toolkit PARENT_PATH nvcc_toolkit)
endif()
# The build of a wheel has NVIDIA's wheels among its requirements.
set(wheel_toolkit "")
if(SKBUILD)
    execute_process(COMMAND "${Python_EXECUTABLE}" -c "import nvidia; print(*(p + '/cu13' for p in nvidia.__path__), sep=';', end='')"
        OUTPUT_VARIABLE wheel_toolkit ERROR_QUIET)
endif()
option(KILN_WITH_CUDA "Build the CUDA plugin if the CUDA headers are found" ON)
find_path(KILN_CUDA_INCLUDE_DIR cudaTypedefs.h
    HINTS ${CUDAToolkit_ROOT} ${wheel_toolkit} ENV CUDA_PATH ENV CUDA_HOME ${nvcc_toolkit}
    PATHS /usr/local/cuda /opt/cuda
    PATH_SUFFIXES include)
if(KILN_WITH_CUDA AND EXISTS "${KILN_CUDA_INCLUDE_DIR}/nvrtc.h")
    add_library(kiln::cuda_headers INTERFACE IMPORTED)
    target_include_directories(kiln::cuda_headers INTERFACE "${KILN_CUDA_INCLUDE_DIR}")
endif()

option(KILN_WITH_MPI "Build kiln::mpi if MPI is found" ON)
if(KILN_WITH_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI QUIET COMPONENTS CXX)
endif()
