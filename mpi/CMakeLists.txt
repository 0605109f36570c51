file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
kiln_add_static_library(mpi kilnMpiTargets ${sources})
target_link_libraries(kiln_mpi PUBLIC MPI::MPI_CXX)
