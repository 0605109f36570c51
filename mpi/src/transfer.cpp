// Sends buffers through host memory. Each is one message of MPI_BYTE, so the other end may be plain
// MPI.
#include "byte_count.hpp"
#include "errors.hpp"

#include <kiln/error.hpp>
#include <kiln/mpi.hpp>

namespace kiln::mpi::detail {
namespace {

/// A non-blocking send. It owns its bytes, and its destructor waits, so they outlive the send even
/// if an error is thrown.
class Send {
public:
    Send(std::vector<std::byte> bytes, Peer to) : bytes_(std::move(bytes)) {
        const ByteCount size(bytes_.size());
        check(MPI_Isend(bytes_.data(), size.count(), size.type(), to.rank, to.tag, to.communicator,
                        &request_),
              "MPI_Isend");
    }
    Send(const Send&) = delete;
    Send& operator=(const Send&) = delete;
    ~Send() { wait(); }

    int wait() { return MPI_Wait(&request_, MPI_STATUS_IGNORE); }

private:
    std::vector<std::byte> bytes_;
    MPI_Request request_ = MPI_REQUEST_NULL;
};

/// Throws if MPI rejects the rank or the tag. Receives nothing.
void check_source(Peer from) {
    int has_message = 0;
    check(MPI_Iprobe(from.rank, from.tag, from.communicator, &has_message, MPI_STATUS_IGNORE),
          "MPI_Iprobe");
}

/// Receives the message even if its size is wrong, so that its sender is never left waiting.
void receive_into(const Queue& queue, const Buffer<std::byte>& in, Peer from) {
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Count sent = 0;
    check(MPI_Mprobe(from.rank, from.tag, from.communicator, &message, &status), "MPI_Mprobe");
    check(MPI_Get_elements_x(&status, MPI_BYTE, &sent), "MPI_Get_elements_x");
    std::vector<std::byte> bytes(static_cast<std::size_t>(sent));
    const ByteCount size(bytes.size());
    check(MPI_Mrecv(bytes.data(), size.count(), size.type(), &message, MPI_STATUS_IGNORE),
          "MPI_Mrecv");
    if (bytes.size() != in.size()) {
        throw ArgumentError(ErrorCode::invalid_argument,
                            "rank " + std::to_string(status.MPI_SOURCE) + " sent " +
                                std::to_string(bytes.size()) + " bytes, but the buffer has " +
                                std::to_string(in.size()));
    }
    queue.upload(bytes, in);
    // The driver may only have staged the upload, and other queues are about to use the buffer.
    queue.finish();
}

} // namespace

void exchange(const Queue& queue, const Buffer<std::byte>& out, Peer to,
              const Buffer<std::byte>& in, Peer from) {
    const ReturnErrors of_send(to.communicator);
    const ReturnErrors of_receive(from.communicator);
    // Checked before sending, which can't be cancelled: in a ring whose receives all fail, every
    // rank would wait for its send forever.
    check_source(from);
    Send send(to.rank != MPI_PROC_NULL ? queue.download(out) : std::vector<std::byte>(), to);
    if (from.rank != MPI_PROC_NULL) {
        receive_into(queue, in, from);
    }
    check(send.wait(), "MPI_Wait");
}

} // namespace kiln::mpi::detail
