// Turns MPI's errors into exceptions, without changing how the application's own MPI calls fail.
//
// By default a failed MPI call aborts. The error handler that could change that belongs to the
// communicator, and so to all threads. So Kiln installs one that looks at the calling thread:
// inside kiln::mpi it lets the call return its error, and elsewhere it calls the application's
// handler.
#pragma once

#include <mpi.h>

namespace kiln::mpi::detail {

/// Throws DeviceError, which names `call`, unless `result` is MPI_SUCCESS.
void check(int result, const char* call);

/// While it lives, this thread's MPI calls on `communicator` return their errors. Every public
/// function starts with one. Throws ArgumentError unless MPI is running.
class ReturnErrors {
public:
    explicit ReturnErrors(MPI_Comm communicator) : given_(communicator) {}

private:
    /// Installs Kiln's handler on one communicator. The last one to go restores the application's.
    class Override {
    public:
        explicit Override(MPI_Comm communicator);
        Override(const Override&) = delete;
        Override& operator=(const Override&) = delete;
        ~Override();

    private:
        MPI_Comm communicator_;
    };

    /// An error that belongs to no communicator is raised on MPI_COMM_WORLD before MPI 4, and on
    /// MPI_COMM_SELF since.
    Override world_{MPI_COMM_WORLD};
    Override self_{MPI_COMM_SELF};
    Override given_;
};

} // namespace kiln::mpi::detail
