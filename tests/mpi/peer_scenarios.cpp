// Kiln beside plain MPI calls. Takes a scenario's name, and prints what each rank saw.

#include "../../mpi/src/byte_count.hpp"

#include <kiln/kiln.hpp>
#include <kiln/mpi.hpp>

#include <functional>
#include <iostream>
#include <numeric>
#include <thread>

namespace {

void say(const std::string& line) { std::cout << line + '\n' << std::flush; }

/// Rank 0 uses Kiln, and rank 1 doesn't. Each size goes there and back.
void pass_to_plain_peer(int rank) {
    const kiln::Queue queue = kiln::Runtime().device().queue();
    for (const int mebibytes : {0, 16, 20, 1}) {
        const int count = mebibytes << 18U;
        std::vector<int> numbers(static_cast<std::size_t>(count));
        if (rank == 0) {
            std::iota(numbers.begin(), numbers.end(), mebibytes);
            const auto back = queue.allocate<int>(numbers.size());
            kiln::mpi::send(queue, queue.upload(numbers), {1});
            kiln::mpi::receive(queue, back, {1});
            say(std::to_string(mebibytes) +
                (queue.download(back) == numbers ? " right" : " wrong"));
        } else {
            MPI_Recv(numbers.data(), count, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Send(numbers.data(), count, MPI_INT, 0, 0, MPI_COMM_WORLD);
        }
    }
}

/// Sizes that are too large to send in a test: what MPI takes their descriptions for.
void describe_large_messages() {
    for (const std::size_t bytes : {2'147'483'647ULL, 2'147'483'648ULL, 5'000'000'001ULL}) {
        const kiln::mpi::detail::ByteCount described(bytes);
        MPI_Count size = 0;
        MPI_Count first = 0;
        MPI_Count extent = 0;
        MPI_Type_size_x(described.type(), &size);
        MPI_Type_get_true_extent_x(described.type(), &first, &extent);
        say(std::to_string(size * described.count()) + " bytes up to " +
            std::to_string(first + (extent * described.count())));
    }
}

void attempt(const std::string& name, const std::function<void()>& work) {
    try {
        work();
        say(name + ": returned");
    } catch (const kiln::DeviceError& error) {
        say(name + ": DeviceError of " + error.backend());
    } catch (const kiln::ArgumentError&) {
        say(name + ": ArgumentError");
    }
}

void make_calls_fail() {
    const kiln::Runtime runtime;
    const kiln::Queue queue = runtime.device().queue();
    // So large that its send waits for a receive.
    const auto buffer = queue.upload(std::vector<int>(1U << 20U));
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_SELF, &own);
    attempt("send", [&] { kiln::mpi::send(queue, buffer, {99}); });
    attempt("tag", [&] { kiln::mpi::send(queue, buffer, {0, -5, own}); });
    attempt("receive", [&] { kiln::mpi::receive(queue, buffer, {99, 0, own}); });
    attempt("exchange", [&] { kiln::mpi::exchange(queue, buffer, {0}, buffer, {99}); });
    attempt("device", [&] { kiln::mpi::device_for_rank(runtime, MPI_COMM_NULL); });
    attempt("build", [&] { kiln::mpi::build(queue.device(), "a.cl", {}, MPI_COMM_NULL); });
    for (MPI_Comm communicator : {MPI_COMM_WORLD, own}) {
        MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
        MPI_Comm_get_errhandler(communicator, &handler);
        say(handler == MPI_ERRORS_ARE_FATAL ? "handler: as it was" : "handler: changed");
    }
}

void report_error(MPI_Comm* /*communicator*/, int* /*error*/, ...) { say("handler: called"); }

/// The application's own call fails while another of its threads waits inside Kiln.
void fail_beside_kiln() {
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_create_errhandler(report_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    const kiln::Queue queue = kiln::Runtime().device().queue();
    const auto buffer = queue.upload(std::array{1});
    const std::jthread inside([&] { kiln::mpi::exchange(queue, buffer, {0, 1}, buffer, {0, 2}); });
    int number = 0;
    MPI_Recv(&number, 1, MPI_INT, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(&number, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
    MPI_Send(&number, 1, MPI_INT, 0, 2, MPI_COMM_WORLD);
}

} // namespace

int main(int argc, char** argv) {
    const std::string scenario = argv[argc - 1];
    const auto use_while_not_running = [&] {
        if (scenario == "not-running") {
            attempt("send", [] { kiln::mpi::send(kiln::Queue(), kiln::Buffer<int>(), {}); });
            attempt("device", [] { kiln::mpi::device_for_rank(kiln::Runtime()); });
        }
    };
    use_while_not_running();
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &threading);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (scenario == "plain") {
        pass_to_plain_peer(rank);
    } else if (scenario == "large") {
        describe_large_messages();
    } else if (scenario == "failures") {
        make_calls_fail();
    } else if (scenario == "threads") {
        fail_beside_kiln();
    }
    MPI_Finalize();
    use_while_not_running();
}
