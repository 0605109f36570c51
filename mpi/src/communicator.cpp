#include "communicator.hpp"

#include "byte_count.hpp"
#include "errors.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>

#include <vector>

namespace kiln::mpi::detail {

int rank_in(MPI_Comm communicator) {
    int rank = 0;
    check(MPI_Comm_rank(communicator, &rank), "MPI_Comm_rank");
    return rank;
}

int size_of(MPI_Comm communicator) {
    int size = 0;
    check(MPI_Comm_size(communicator, &size), "MPI_Comm_size");
    return size;
}

Communicator Communicator::by_node(MPI_Comm whole) {
    MPI_Comm part = MPI_COMM_NULL;
    check(MPI_Comm_split_type(whole, MPI_COMM_TYPE_SHARED, rank_in(whole), MPI_INFO_NULL, &part),
          "MPI_Comm_split_type");
    return Communicator(part);
}

Communicator Communicator::by_label(MPI_Comm whole, const std::string& label, int order) {
    using Hash = std::array<std::uint64_t, 2>;
    const XXH128_hash_t hash = XXH3_128bits(label.data(), label.size());
    const Hash own{hash.low64, hash.high64};
    std::vector<Hash> all(static_cast<std::size_t>(size_of(whole)));
    check(MPI_Allgather(own.data(), 2, MPI_UINT64_T, all.data(), 2, MPI_UINT64_T, whole),
          "MPI_Allgather");
    // Ranks with one label agree on the lowest rank that has it, which makes that their colour.
    const auto colour = static_cast<int>(std::ranges::find(all, own) - all.begin());
    MPI_Comm part = MPI_COMM_NULL;
    check(MPI_Comm_split(whole, colour, order, &part), "MPI_Comm_split");
    return Communicator(part);
}

std::string broadcast(MPI_Comm communicator, std::string bytes, int root) {
    std::uint64_t length = bytes.size();
    check(MPI_Bcast(&length, 1, MPI_UINT64_T, root, communicator), "MPI_Bcast");
    bytes.resize(length);
    const ByteCount size(length);
    check(MPI_Bcast(bytes.data(), size.count(), size.type(), root, communicator), "MPI_Bcast");
    return bytes;
}

} // namespace kiln::mpi::detail
