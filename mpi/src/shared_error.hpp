#pragma once

#include <mpi.h>

#include <functional>

namespace kiln::mpi::detail {

/// Collective. Runs `work`, and if that throws on any rank, throws the lowest such rank's error on
/// all.
void all_or_none(MPI_Comm communicator, const std::function<void()>& work);

} // namespace kiln::mpi::detail
