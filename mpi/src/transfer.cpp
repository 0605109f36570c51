#include "communicator.hpp"

#include <kiln/error.hpp>
#include <kiln/mpi.hpp>

// MPI counts in ints, so a buffer goes as full pieces and then a shorter one, which may be empty.
namespace kiln::mpi::detail {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 24U;

/// The sends that are under way. Their bytes must outlive them, even if an error is thrown.
class Sends {
public:
    explicit Sends(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}
    Sends(const Sends&) = delete;
    Sends& operator=(const Sends&) = delete;
    ~Sends() { wait(); }

    void start(Peer to) {
        for (std::size_t first = 0; first <= bytes_.size(); first += piece_size) {
            const auto size = static_cast<int>(std::min(piece_size, bytes_.size() - first));
            check(MPI_Isend(bytes_.data() + first, size, MPI_BYTE, to.rank, to.tag, to.communicator,
                            &requests_.emplace_back(MPI_REQUEST_NULL)),
                  "MPI_Isend");
        }
    }

    int wait() {
        return MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(),
                           MPI_STATUSES_IGNORE);
    }

private:
    std::vector<std::byte> bytes_;
    std::vector<MPI_Request> requests_;
};

/// Takes a whole buffer of any size, so that its sender is never left waiting.
std::vector<std::byte> receive_pieces(Peer& from) {
    std::vector<std::byte> bytes;
    for (int size = piece_size; size == piece_size;) {
        MPI_Message message = MPI_MESSAGE_NULL;
        MPI_Status status;
        check(MPI_Mprobe(from.rank, from.tag, from.communicator, &message, &status), "MPI_Mprobe");
        check(MPI_Get_count(&status, MPI_BYTE, &size), "MPI_Get_count");
        from.rank = status.MPI_SOURCE;
        from.tag = status.MPI_TAG;
        const std::size_t first = bytes.size();
        bytes.resize(first + static_cast<std::size_t>(size));
        check(MPI_Mrecv(bytes.data() + first, size, MPI_BYTE, &message, MPI_STATUS_IGNORE),
              "MPI_Mrecv");
    }
    return bytes;
}

} // namespace

void exchange(const Queue& queue, const Buffer<std::byte>& out, Peer to,
              const Buffer<std::byte>& in, Peer from) {
    Sends sends(to.rank != MPI_PROC_NULL ? queue.download(out) : std::vector<std::byte>());
    sends.start(to);
    if (from.rank != MPI_PROC_NULL) {
        const std::vector<std::byte> bytes = receive_pieces(from);
        if (bytes.size() != in.size()) {
            throw ArgumentError(ErrorCode::invalid_argument,
                                "rank " + std::to_string(from.rank) + " sent " +
                                    std::to_string(bytes.size()) + " bytes, but the buffer has " +
                                    std::to_string(in.size()));
        }
        queue.upload(bytes, in);
    }
    check(sends.wait(), "MPI_Waitall");
}

} // namespace kiln::mpi::detail
