// Simulates heat in a plate on many MPI ranks. Each rank holds a strip of rows. At every step it
// sends its first and last row, its "edges", to its neighbours, and receives theirs as its "halos".
// A second queue lets that exchange overlap the computation.
#include "command_line.hpp"
#include "png.hpp"

#include <kiln/mpi.hpp>

#include <fmt/core.h>

#include <bit>
#include <numeric>

namespace {

struct Simulation {
    int width = 1024;
    int height = 768;
    int steps = 2000;
    std::string output = "heat.png";
    int rank = 0;
    int ranks = 1;

    int first_row(int of_rank) const {
        return static_cast<int>(std::int64_t{height} * of_rank / ranks);
    }
};

/// One rank's rows of the plate.
class Strip {
public:
    Strip(const kiln::Device& device, const Simulation& run)
        : program_(kiln::mpi::build(device, "heat.cl")), compute_(device.queue()),
          transfer_(device.create_queue()), width_(static_cast<std::size_t>(run.width)),
          rows_(static_cast<std::size_t>(run.first_row(run.rank + 1) - run.first_row(run.rank))),
          above_(run.rank > 0 ? run.rank - 1 : MPI_PROC_NULL),
          below_(run.rank + 1 < run.ranks ? run.rank + 1 : MPI_PROC_NULL) {
        compute_.launch(program_.kernel("ignite"), {.global = {width_, rows_}}, field_, width_,
                        run.height, run.first_row(run.rank));
        transfer_.wait(compute_.record());
        exchange(field_.slice(0, width_), field_.slice(field_.size() - width_), halos_);
    }

    /// Computes the new edges first, so that they travel while the device works on the whole strip.
    void step() {
        const kiln::Vec<int, 2> ends{above_ == MPI_PROC_NULL ? 1 : 0,
                                     below_ == MPI_PROC_NULL ? 1 : 0};
        compute_.launch(spread_edges_, {.global = width_}, field_, halos_, width_, rows_, ends,
                        edges_);
        transfer_.wait(compute_.record());
        compute_.launch(spread_, {.global = {width_, rows_}}, field_, halos_, width_, rows_, ends,
                        next_field_);
        exchange(edges_.slice(0, width_), edges_.slice(width_), next_halos_);
        std::swap(field_, next_field_);
        std::swap(halos_, next_halos_);
    }

    std::vector<float> download() const { return compute_.download(field_); }

private:
    using Floats = kiln::Buffer<float>;

    void exchange(const Floats& top, const Floats& bottom, const Floats& halos) const {
        kiln::mpi::exchange(transfer_, top, {above_}, halos.slice(width_), {below_});
        kiln::mpi::exchange(transfer_, bottom, {below_}, halos.slice(0, width_), {above_});
    }

    kiln::Program program_;
    kiln::Kernel spread_ = program_.kernel("spread");
    kiln::Kernel spread_edges_ = program_.kernel("spread_edges");
    kiln::Queue compute_;
    kiln::Queue transfer_;
    std::size_t width_;
    std::size_t rows_;
    int above_;
    int below_;
    Floats field_ = compute_.allocate<float>(width_ * rows_);
    Floats next_field_ = compute_.allocate<float>(width_ * rows_);
    Floats halos_ = compute_.allocate<float>(2 * width_);
    Floats next_halos_ = compute_.allocate<float>(2 * width_);
    Floats edges_ = compute_.allocate<float>(2 * width_);
};

/// The whole plate on rank 0, and nothing on the others.
std::vector<float> gather(const std::vector<float>& own, const Simulation& run) {
    std::vector<int> counts;
    std::vector<int> starts;
    for (int rank = 0; rank < run.ranks; ++rank) {
        starts.push_back(run.first_row(rank) * run.width);
        counts.push_back((run.first_row(rank + 1) * run.width) - starts.back());
    }
    std::vector<float> plate(run.rank == 0 ? static_cast<std::size_t>(run.width * run.height) : 0);
    MPI_Gatherv(own.data(), static_cast<int>(own.size()), MPI_FLOAT, plate.data(), counts.data(),
                starts.data(), MPI_FLOAT, 0, MPI_COMM_WORLD);
    return plate;
}

void report(const std::vector<float>& plate, const Simulation& run) {
    std::vector<samples::Pixel> pixels;
    std::uint64_t checksum = 0;
    for (const float heat : plate) {
        const auto glow = [&](float from) {
            return static_cast<std::uint8_t>(255 * std::clamp((3 * heat) - from, 0.0f, 1.0f));
        };
        pixels.push_back({glow(0), glow(1), glow(2), 255});
        checksum = (checksum * 1'000'003) + std::bit_cast<std::uint32_t>(heat);
    }
    samples::write_png(run.output, pixels, run.width, run.height);
    fmt::print("{}: total heat {:.1f}, checksum {:016x}\n", run.output,
               std::accumulate(plate.begin(), plate.end(), 0.0), checksum);
}

void simulate(const kiln::Config& config, const Simulation& run) {
    if (run.height < run.ranks) {
        throw CLI::ValidationError("--height", "must be at least the number of ranks");
    }
    const kiln::Device device = kiln::mpi::device_for_rank(kiln::Runtime(config));
    device.queue().finish();
    MPI_Barrier(MPI_COMM_WORLD);

    const double start = MPI_Wtime();
    Strip strip(device, run);
    MPI_Barrier(MPI_COMM_WORLD);
    const double started = MPI_Wtime();
    for (int step = 0; step < run.steps; ++step) {
        strip.step();
    }
    const std::vector<float> plate = gather(strip.download(), run);
    if (run.rank == 0) {
        fmt::print("{:.1f} ms to start and {:.1f} ms for {} steps, on {} x {}\n",
                   (started - start) * 1e3, (MPI_Wtime() - started) * 1e3, run.steps, run.ranks,
                   device.name());
        report(plate, run);
    }
}

} // namespace

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    Simulation run;
    MPI_Comm_rank(MPI_COMM_WORLD, &run.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &run.ranks);

    samples::CommandLine line(
        "kiln-heat", "Spreads heat over a plate. Under mpirun, each rank takes some rows.");
    line.app.add_option("-o,--output", run.output, "The PNG file to write");
    line.app.add_option("--width", run.width, "In cells")->check(CLI::Range(1, 32768));
    line.app.add_option("--height", run.height, "In cells")->check(CLI::Range(1, 32768));
    line.app.add_option("--steps", run.steps, "Of time")->check(CLI::Range(0, 1'000'000'000));
    const int status = line.run(argc, argv, [&] { simulate(line.config(), run); });
    if (status != 0 && run.ranks > 1) {
        // The others may be waiting for this rank.
        MPI_Abort(MPI_COMM_WORLD, status);
    }
    MPI_Finalize();
    return status;
}
