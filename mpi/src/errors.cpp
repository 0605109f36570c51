#include "errors.hpp"

#include <kiln/error.hpp>

#include <array>
#include <map>
#include <mutex>

namespace kiln::mpi::detail {
namespace {

/// The application's handler of a communicator, and how many Overrides stand in for it.
struct Overridden {
    MPI_Errhandler original = MPI_ERRHANDLER_NULL;
    std::size_t users = 0;
};

struct Overrides {
    std::recursive_mutex mutex;
    std::map<MPI_Comm, Overridden> all;
    /// Made once, and released by MPI_Finalize.
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
};

Overrides& overrides() {
    static Overrides shared;
    return shared;
}

int& overrides_of_this_thread() {
    thread_local int count = 0;
    return count;
}

/// Kiln's error handler. When it returns, the failed MPI call returns its error.
void handle_error(MPI_Comm* communicator, int* error, ...) {
    if (overrides_of_this_thread() != 0) {
        return;
    }
    Overrides& shared = overrides();
    const std::lock_guard lock(shared.mutex);
    const auto found = shared.all.find(*communicator);
    if (found == shared.all.end()) {
        // Another thread has copied an overridden communicator, and the copy took this handler.
        MPI_Comm_set_errhandler(*communicator, MPI_ERRORS_ARE_FATAL);
        MPI_Comm_call_errhandler(*communicator, *error);
        return;
    }
    MPI_Comm_set_errhandler(*communicator, found->second.original);
    MPI_Comm_call_errhandler(*communicator, *error);
    MPI_Comm_set_errhandler(*communicator, shared.handler);
}

void require_running() {
    int has_started = 0;
    int has_ended = 0;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
    if (has_started == 0 || has_ended != 0) {
        throw ArgumentError(ErrorCode::invalid_argument,
                            "call MPI_Init before kiln::mpi, and MPI_Finalize after it");
    }
}

} // namespace

void check(int result, const char* call) {
    if (result != MPI_SUCCESS) {
        std::array<char, MPI_MAX_ERROR_STRING> text{};
        int length = 0;
        MPI_Error_string(result, text.data(), &length);
        throw DeviceError(ErrorCode::driver_failure, std::string(call) + " failed: " + text.data(),
                          "mpi", result);
    }
}

ReturnErrors::Override::Override(MPI_Comm communicator) : communicator_(communicator) {
    require_running();
    Overrides& shared = overrides();
    const std::lock_guard lock(shared.mutex);
    if (shared.handler == MPI_ERRHANDLER_NULL) {
        check(MPI_Comm_create_errhandler(handle_error, &shared.handler),
              "MPI_Comm_create_errhandler");
    }
    if (!shared.all.contains(communicator)) {
        MPI_Errhandler original = MPI_ERRHANDLER_NULL;
        check(MPI_Comm_get_errhandler(communicator, &original), "MPI_Comm_get_errhandler");
        check(MPI_Comm_set_errhandler(communicator, shared.handler), "MPI_Comm_set_errhandler");
        shared.all[communicator].original = original;
    }
    ++shared.all[communicator].users;
    ++overrides_of_this_thread();
}

ReturnErrors::Override::~Override() {
    Overrides& shared = overrides();
    const std::lock_guard lock(shared.mutex);
    Overridden& own = shared.all[communicator_];
    if (--own.users == 0) {
        MPI_Comm_set_errhandler(communicator_, own.original);
        MPI_Errhandler_free(&own.original);
        shared.all.erase(communicator_);
    }
    --overrides_of_this_thread();
}

} // namespace kiln::mpi::detail
