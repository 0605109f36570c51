#include "byte_count.hpp"

#include "errors.hpp"

#include <algorithm>
#include <climits>
#include <vector>

namespace kiln::mpi::detail {

ByteCount::ByteCount(std::size_t bytes) {
    if (bytes <= INT_MAX) {
        count_ = static_cast<int>(bytes);
        return;
    }
    constexpr std::size_t block = std::size_t{1} << 30U;
    std::vector<int> lengths;
    std::vector<MPI_Aint> offsets;
    for (std::size_t first = 0; first < bytes; first += block) {
        lengths.push_back(static_cast<int>(std::min(block, bytes - first)));
        offsets.push_back(static_cast<MPI_Aint>(first));
    }
    check(MPI_Type_create_hindexed(static_cast<int>(lengths.size()), lengths.data(), offsets.data(),
                                   MPI_BYTE, &type_),
          "MPI_Type_create_hindexed");
    check(MPI_Type_commit(&type_), "MPI_Type_commit");
}

ByteCount::~ByteCount() {
    if (type_ != MPI_BYTE) {
        MPI_Type_free(&type_);
    }
}

} // namespace kiln::mpi::detail
