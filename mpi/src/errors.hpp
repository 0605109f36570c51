#pragma once

#include <mpi.h>

namespace kiln::mpi::detail {

/// Every MPI call's result goes through this.
void check(int result, const char* call);

/// While it lives, this thread's MPI calls on `communicator` return their errors, where MPI's
/// default is to abort. Other threads' errors still reach the application's handler, which is put
/// back at the end. Every public function starts with one. Throws ArgumentError unless MPI is
/// running.
class ReturnErrors {
public:
    explicit ReturnErrors(MPI_Comm communicator) : given_(communicator) {}

private:
    /// Stands in for the application's handler of one communicator.
    class Override {
    public:
        explicit Override(MPI_Comm communicator);
        Override(const Override&) = delete;
        Override& operator=(const Override&) = delete;
        ~Override();

    private:
        MPI_Comm communicator_;
    };

    /// An error that belongs to no communicator goes to the first before MPI 4, and then to the
    /// second.
    Override world_{MPI_COMM_WORLD};
    Override self_{MPI_COMM_SELF};
    Override given_;
};

} // namespace kiln::mpi::detail
