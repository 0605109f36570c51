#pragma once

#include <mpi.h>

#include <cstddef>

namespace kiln::mpi::detail {

/// Any number of bytes as the count and the datatype that an MPI call takes. MPI's counts are ints,
/// so a size of 2 GiB or more becomes one element of a datatype made for it. Either way it is one
/// message of plain bytes, which the other end may describe as it likes.
class ByteCount {
public:
    explicit ByteCount(std::size_t bytes);
    ByteCount(const ByteCount&) = delete;
    ByteCount& operator=(const ByteCount&) = delete;
    ~ByteCount();

    int count() const noexcept { return count_; }
    MPI_Datatype type() const noexcept { return type_; }

private:
    int count_ = 1;
    MPI_Datatype type_ = MPI_BYTE;
};

} // namespace kiln::mpi::detail
