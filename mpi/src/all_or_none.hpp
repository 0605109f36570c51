#pragma once

#include <mpi.h>

#include <functional>

namespace kiln::mpi::detail {

/// Collective. Runs `work`. If that throws on any rank, every rank throws the error of the lowest
/// one that failed, so that none is left waiting in a later collective call.
void all_or_none(MPI_Comm communicator, const std::function<void()>& work);

} // namespace kiln::mpi::detail
