#pragma once

#include "memory/allocation.hpp"

namespace kiln::detail {

/// Device memory that holds a launch's evidence. The device's Checker owns it, so unlike an
/// Allocation it doesn't keep the device alive.
class EvidenceBlock {
public:
    EvidenceBlock(const QueueState& queue, std::size_t size)
        : pool_(queue.device().pool()), user_(queue.bit()),
          block_(take_block(queue.device(), size)) {}
    EvidenceBlock(const EvidenceBlock&) = delete;
    EvidenceBlock& operator=(const EvidenceBlock&) = delete;
    ~EvidenceBlock() { pool_.give_back(std::move(block_), user_); }

    plugin::Memory& memory() const { return *block_.memory; }

private:
    Pool& pool_;
    QueueSet user_;
    Pool::Block block_;
};

} // namespace kiln::detail
