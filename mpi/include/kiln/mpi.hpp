#pragma once

#include <kiln/runtime.hpp>

#include <mpi.h>

/// Kiln on many machines. Unless MPI is running, each function throws ArgumentError. A failed MPI
/// call throws DeviceError, whatever the communicator's error handler is.
namespace kiln::mpi {

/// Collective. Deals the devices of the kind that `runtime.device()` takes to the ranks of each
/// node, and starts over when they run out. A GPU that two backends see counts once. If it fails
/// for one rank, all throw.
Device device_for_rank(const Runtime& runtime, MPI_Comm communicator = MPI_COMM_WORLD);

/// Collective. Of the ranks that have one kind of device and ask for the same, only the lowest
/// reads the sources and compiles; it sends the binary to the others. So a name is taken to stand
/// for the same file on each. The others have only the template instances in `instantiate`. If it
/// fails for one rank, all throw that error.
Program build(const Device& device, const Source& source, const BuildOptions& options = {},
              MPI_Comm communicator = MPI_COMM_WORLD);

/// The other end of a transfer, which may use plain MPI: a buffer of any size is one message of
/// bytes. The rank may be MPI_PROC_NULL, for none.
struct Peer {
    int rank = MPI_PROC_NULL;
    int tag = 0;
    MPI_Comm communicator = MPI_COMM_WORLD;
};

namespace detail {

void exchange(const Queue& queue, const Buffer<std::byte>& out, Peer to,
              const Buffer<std::byte>& in, Peer from);

} // namespace detail

/// Sends and receives at once, so that a ring of ranks can't block. Each of these waits for the
/// work on `queue`, and for no other; what it received is then there for every queue. A message of
/// the wrong size throws ArgumentError, and leaves the buffer as it was.
template <class T>
void exchange(const Queue& queue, const Buffer<T>& out, Peer to, const Buffer<T>& in, Peer from) {
    detail::exchange(queue, out.template as<std::byte>(), to, in.template as<std::byte>(), from);
}
template <class T> void send(const Queue& queue, const Buffer<T>& out, Peer to) {
    exchange(queue, out, to, {}, {});
}
template <class T> void receive(const Queue& queue, const Buffer<T>& in, Peer from) {
    exchange(queue, {}, {}, in, from);
}

} // namespace kiln::mpi
