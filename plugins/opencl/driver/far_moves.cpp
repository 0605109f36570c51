#include "opencl/driver/far_moves.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace kiln::opencl {
namespace {

struct Word {
    std::size_t size;
    const char* type;
};

/// The widest word whose size divides all the numbers that were ORed into `bits`.
Word word_for(std::size_t bits) {
    if (bits % 16 == 0) {
        return {16, "uint4"};
    }
    return bits % 4 == 0 ? Word{4, "uint"} : Word{1, "uchar"};
}

/// Launches enough items to fill a GPU, and at least one for each word of a pattern.
template <class... Arguments>
void launch_move(CommandQueue& queue, const OwnedKernel& kernel, std::size_t length,
                 std::size_t rows, const Arguments&... arguments) {
    constexpr std::size_t most_items = std::size_t{1} << 22U;
    const std::size_t width = std::clamp(std::bit_ceil(length), sizeof(cl_ulong16), most_items);
    const std::array range{width, std::min(rows, most_items / width)};
    cl_uint index = 0;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer
    (check(clSetKernelArg(kernel.get(), index++, sizeof(Arguments),
                          static_cast<const void*>(&arguments)),
           "clSetKernelArg"),
     ...);
    queue.enqueue("clEnqueueNDRangeKernel", [&](cl_command_queue own, cl_event* event) {
        return clEnqueueNDRangeKernel(own, kernel.get(), 2, nullptr, range.data(), nullptr, 0,
                                      nullptr, event);
    });
}

} // namespace

bool FarMoves::is_far(const plugin::Transfer& transfer) {
    const std::size_t last = transfer.rows - 1;
    return is_far(transfer.from_offset + (last * transfer.from_pitch), transfer.row_size) ||
           is_far(transfer.to_offset + (last * transfer.to_pitch), transfer.row_size);
}

void FarMoves::copy(CommandQueue& queue, cl_mem from, cl_mem to, const plugin::Transfer& transfer) {
    const std::size_t pitches = transfer.rows > 1 ? transfer.from_pitch | transfer.to_pitch : 0;
    const Word word =
        word_for(transfer.from_offset | transfer.to_offset | transfer.row_size | pitches);
    const auto words = [&](std::size_t bytes) { return cl_ulong{bytes / word.size}; };
    launch_move(queue, create_kernel(to, std::string("copy_") + word.type),
                words(transfer.row_size), transfer.rows, from, words(transfer.from_offset),
                words(transfer.from_pitch), to, words(transfer.to_offset), words(transfer.to_pitch),
                words(transfer.row_size), cl_ulong{transfer.rows});
}

void FarMoves::fill(CommandQueue& queue, cl_mem to, std::size_t offset, std::size_t size,
                    std::span<const std::byte> pattern) {
    std::array<std::byte, sizeof(cl_ulong16)> repeated{};
    for (std::size_t index = 0; index < repeated.size(); ++index) {
        repeated.at(index) = pattern[index % pattern.size()];
    }
    const Word word = word_for(offset | size);
    const cl_ulong length = size / word.size;
    launch_move(queue, create_kernel(to, std::string("fill_") + word.type), length, 1, to,
                cl_ulong{offset / word.size}, length, repeated);
}

OwnedKernel FarMoves::create_kernel(cl_mem buffer, const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (!program_) {
        const char* source =
#include "far_moves.cl.inc"
            ;
        auto* const context = memory_info<cl_context>(buffer, CL_MEM_CONTEXT);
        auto program = create<OwnedProgram>(clCreateProgramWithSource, "clCreateProgramWithSource",
                                            context, 1U, &source, nullptr);
        check(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr), "clBuildProgram");
        program_ = std::move(program);
    }
    return create<OwnedKernel>(clCreateKernel, "clCreateKernel", program_.get(), name.c_str());
}

} // namespace kiln::opencl
