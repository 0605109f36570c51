#pragma once

#include <mpi.h>

#include <string>

namespace kiln::mpi::detail {

/// Owns a communicator that was split from another. Making and destroying one are collective.
class Communicator {
public:
    /// The ranks that share memory with this one.
    static Communicator by_node(MPI_Comm whole);
    /// The ranks that give the same `label`. Those with a lower `order` come first.
    static Communicator by_label(MPI_Comm whole, const std::string& label, int order);
    Communicator(const Communicator&) = delete;
    Communicator& operator=(const Communicator&) = delete;
    ~Communicator() { MPI_Comm_free(&handle_); }

    MPI_Comm handle() const noexcept { return handle_; }

private:
    explicit Communicator(MPI_Comm handle) : handle_(handle) {}

    MPI_Comm handle_;
};

int rank_in(MPI_Comm communicator);
int size_of(MPI_Comm communicator);

/// Collective. Gives every rank the `bytes` of `root`.
std::string broadcast(MPI_Comm communicator, std::string bytes, int root);

} // namespace kiln::mpi::detail
