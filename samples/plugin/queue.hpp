#pragma once

#include "program.hpp"

#include <chrono>
#include <cstring>

namespace serial {

/// Work is done as it is queued, so an event is reached when it is made, and only holds the time.
class Event final : public plugin::Event {
public:
    Status query(bool& done) noexcept override {
        done = true;
        return {};
    }
    Status wait() noexcept override { return {}; }
    Status seconds_since(plugin::Event& start, double& seconds) noexcept override {
        seconds = std::chrono::duration<double>(time_ - static_cast<Event&>(start).time_).count();
        return {};
    }

private:
    std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
};

/// All work is done before its call returns, so there is nothing to order or to wait for. The core
/// has checked every argument and every bound.
class Queue final : public plugin::Queue {
public:
    Status launch(plugin::Kernel& kernel, const plugin::Launch& launch) noexcept override {
        return plugin::guard([&] { static_cast<Kernel&>(kernel).run(launch); });
    }
    Status write(const std::byte* from, plugin::Memory& to,
                 const plugin::Transfer& transfer) noexcept override {
        return move(from, Memory::data_of(to), transfer);
    }
    Status read(plugin::Memory& from, std::byte* to,
                const plugin::Transfer& transfer) noexcept override {
        return move(Memory::data_of(from), to, transfer);
    }
    Status copy(plugin::Memory& from, plugin::Memory& to,
                const plugin::Transfer& transfer) noexcept override {
        return move(Memory::data_of(from), Memory::data_of(to), transfer);
    }
    /// The device's `max_fill_pattern` is 1.
    Status fill(plugin::Memory& to, std::size_t offset, std::size_t size,
                std::span<const std::byte> pattern) noexcept override {
        std::memset(Memory::data_of(to) + offset, std::to_integer<int>(pattern.front()), size);
        return {};
    }
    Status record(std::unique_ptr<plugin::Event>& event) noexcept override {
        return plugin::guard([&] { event = std::make_unique<Event>(); });
    }
    Status wait(plugin::Event& /*event*/) noexcept override { return {}; }
    Status finish() noexcept override { return {}; }

private:
    static Status move(const std::byte* from, std::byte* to, const plugin::Transfer& transfer) {
        for (std::size_t row = 0; row < transfer.rows; ++row) {
            std::memcpy(to + transfer.to_offset + (row * transfer.to_pitch),
                        from + transfer.from_offset + (row * transfer.from_pitch),
                        transfer.row_size);
        }
        return {};
    }
};

} // namespace serial
