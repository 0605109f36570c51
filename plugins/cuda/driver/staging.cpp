#include "cuda/driver/staging.hpp"

#include "backend_kit/throw_if_failed.hpp"
#include "base/processes/this_process.hpp"
#include "cuda/driver/pinned_block.hpp"
#include "cuda/driver/stream.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <future>

namespace kiln::cuda {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t max_chunk = 2 * mebibyte;
/// Smaller copies are left to the driver.
constexpr std::size_t least_size = 16 * mebibyte;
/// Less than this doesn't pay for starting a thread.
constexpr std::size_t least_per_lane = 2 * mebibyte;
/// A server's core copies about 4 GB/s, and the bus takes over 50.
constexpr std::size_t most_lanes = 16;

} // namespace

/// Hands out the parts of one copy to whichever thread asks next.
class Staging::Chunks {
public:
    struct Chunk {
        std::size_t offset;
        /// 0 once there are no more.
        std::size_t size;
    };

    Chunks(std::size_t total, std::size_t step) : total_(total), step_(step) {}

    Chunk next() {
        const std::size_t offset = std::min(next_.fetch_add(step_), total_);
        return {offset, std::min(step_, total_ - offset)};
    }

private:
    std::size_t total_;
    std::size_t step_;
    std::atomic<std::size_t> next_ = 0;
};

/// What one thread copies with: two pinned buffers, each with a stream. It fills or empties one
/// while the other is on the bus.
class Staging::Lane {
public:
    explicit Lane(const Context& context)
        : context_(context), slots_{Slot(context), Slot(context)} {}

    void write(const std::byte* from, CUdeviceptr to, Chunks& chunks) {
        std::size_t turn = 0;
        for (Chunks::Chunk chunk = chunks.next(); chunk.size != 0; chunk = chunks.next()) {
            Slot& slot = slots_.at(turn++ % 2);
            slot.stream.synchronize();
            std::memcpy(slot.block.data(), from + chunk.offset, chunk.size);
            context_.check(context_.driver.memcpy_to_device(to + chunk.offset, slot.block.data(),
                                                            chunk.size, slot.stream.handle()),
                           "cuMemcpyHtoDAsync");
        }
        for (const Slot& slot : slots_) {
            slot.stream.synchronize();
        }
    }

    void read(CUdeviceptr from, std::byte* to, Chunks& chunks) {
        const auto fetch_into = [&](Slot& slot) {
            const Chunks::Chunk chunk = chunks.next();
            if (chunk.size != 0) {
                context_.check(context_.driver.memcpy_to_host(slot.block.data(),
                                                              from + chunk.offset, chunk.size,
                                                              slot.stream.handle()),
                               "cuMemcpyDtoHAsync");
            }
            return chunk;
        };
        std::array fetched{fetch_into(slots_[0]), fetch_into(slots_[1])};
        for (std::size_t turn = 0; fetched.at(turn).size != 0; turn = 1 - turn) {
            Slot& slot = slots_.at(turn);
            slot.stream.synchronize();
            std::memcpy(to + fetched.at(turn).offset, slot.block.data(), fetched.at(turn).size);
            fetched.at(turn) = fetch_into(slot);
        }
    }

private:
    struct Slot {
        explicit Slot(const Context& context) : block(context, max_chunk), stream(context) {}
        PinnedBlock block;
        Stream stream;
    };

    const Context& context_;
    std::array<Slot, 2> slots_;
};

Staging::Staging(const Context& context)
    : context_(context), max_lanes_(std::min(base::usable_cores(), most_lanes)) {}

Staging::~Staging() = default;

bool Staging::suits(const void* host, std::size_t size) const {
    if (max_lanes_ < 2 || size < least_size) {
        return false;
    }
    // The query fails for ordinary memory. Memory that the driver knows needs no staging.
    unsigned kind = 0;
    return context_.driver.pointer_get_attribute(&kind, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                                 reinterpret_cast<CUdeviceptr>(host)) !=
           CUDA_SUCCESS;
}

bool Staging::share_out(std::size_t size, const std::function<void(Lane&, Chunks&)>& work) {
    const std::lock_guard lock(mutex_);
    const std::size_t count = std::min(size / least_per_lane, max_lanes_);
    while (lanes_.size() < count) {
        if (!plugin::guard([&] { lanes_.push_back(std::make_unique<Lane>(context_)); }).ok()) {
            return false;
        }
    }
    // A smaller copy takes smaller chunks, so that each lane still gets several.
    const std::size_t chunk_size = size < 64 * max_chunk ? max_chunk / 4 : max_chunk;
    Chunks chunks(size, chunk_size);
    std::vector<std::future<plugin::Status>> threads;
    threads.reserve(count);
    for (std::size_t lane = 1; lane < count; ++lane) {
        // With this policy, a thread that can't be started leaves its share to the others.
        threads.push_back(std::async(std::launch::async | std::launch::deferred, [&, lane] {
            return context_.run([&] { work(*lanes_[lane], chunks); });
        }));
    }
    work(*lanes_.front(), chunks);
    for (std::future<plugin::Status>& thread : threads) {
        kit::throw_if_failed(thread.get());
    }
    return true;
}

bool Staging::write(const std::byte* from, CUdeviceptr to, std::size_t size) {
    return share_out(size, [&](Lane& lane, Chunks& chunks) { lane.write(from, to, chunks); });
}

bool Staging::read(CUdeviceptr from, std::byte* to, std::size_t size) {
    return share_out(size, [&](Lane& lane, Chunks& chunks) { lane.read(from, to, chunks); });
}

} // namespace kiln::cuda
