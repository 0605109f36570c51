#include "host/run/queue.hpp"

#include <algorithm>
#include <cstring>

namespace kiln::host {
namespace {

/// Below this many bytes, a copy is done before another thread is awake.
constexpr std::size_t piece_size = std::size_t{1} << 20U;

/// Has the pool call `work(first, end)` for pieces of `size` bytes. Each starts at a multiple of
/// `piece_size`.
template <class Work> void in_pieces(ThreadPool& pool, std::size_t size, const Work& work) {
    pool.run((size + piece_size - 1) / piece_size, [&](std::size_t first, std::size_t end) {
        work(first * piece_size, std::min(end * piece_size, size));
    });
}

void copy_rows(ThreadPool& pool, const std::byte* from, std::byte* to,
               const plugin::Transfer& what) {
    in_pieces(pool, what.rows * what.row_size, [&](std::size_t at, std::size_t end) {
        while (at < end) {
            const std::size_t row = at / what.row_size;
            const std::size_t column = at % what.row_size;
            const std::size_t size = std::min(what.row_size - column, end - at);
            std::memcpy(to + what.to_offset + (row * what.to_pitch) + column,
                        from + what.from_offset + (row * what.from_pitch) + column, size);
            at += size;
        }
    });
}

class Event final : public plugin::Event {
public:
    /// The queue's thread sets it, and may outlive the event.
    struct Point {
        Progress reached;
        std::chrono::steady_clock::time_point time;
        /// What the work before it threw.
        std::exception_ptr error;
    };

    plugin::Status query(bool& done) noexcept override {
        done = point->reached.count() != 0;
        return done ? wait() : plugin::Status();
    }

    plugin::Status wait() noexcept override {
        point->reached.wait_for(1);
        return point->error ? plugin::guard([&] { std::rethrow_exception(point->error); })
                            : plugin::Status();
    }

    plugin::Status seconds_since(plugin::Event& start, double& seconds) noexcept override {
        seconds =
            std::chrono::duration<double>(point->time - static_cast<Event&>(start).point->time)
                .count();
        return {};
    }

    const std::shared_ptr<Point> point = std::make_shared<Point>();
};

} // namespace

plugin::Status Queue::launch(plugin::Kernel& kernel, const plugin::Launch& launch) noexcept {
    return plugin::guard([&] {
        if (launches_.empty()) {
            launches_ = std::vector<std::optional<Launch>>(Stream::capacity + 1);
        }
        std::optional<Launch>& place = launches_[launch_count_ % launches_.size()];
        place.emplace(static_cast<Kernel&>(kernel), launch, pool_.threads());
        stream_.submit([this, &place] {
            const auto release = [](std::optional<Launch>* done) { done->reset(); };
            const std::unique_ptr<std::optional<Launch>, decltype(release)> running(&place);
            place->run(pool_);
        });
        ++launch_count_;
    });
}

plugin::Status Queue::copy_now(const std::byte* from, std::byte* to,
                               const plugin::Transfer& transfer) noexcept {
    return plugin::guard([&] {
        stream_.finish();
        copy_rows(pool_, from, to, transfer);
    });
}

plugin::Status Queue::copy_later(std::shared_ptr<const std::byte> from, Bytes to,
                                 const plugin::Transfer& transfer) noexcept {
    return plugin::guard([&] {
        stream_.submit([this, from = std::move(from), to = std::move(to), transfer] {
            copy_rows(pool_, from.get(), to.get(), transfer);
        });
    });
}

plugin::Status Queue::write(const std::byte* from, plugin::Memory& to,
                            const plugin::Transfer& transfer) noexcept {
    return copy_now(from, bytes_of(to).get(), transfer);
}

plugin::Status Queue::read(plugin::Memory& from, std::byte* to,
                           const plugin::Transfer& transfer) noexcept {
    return copy_now(bytes_of(from).get(), to, transfer);
}

plugin::Status Queue::copy(plugin::Memory& from, plugin::Memory& to,
                           const plugin::Transfer& transfer) noexcept {
    return copy_later(bytes_of(from), bytes_of(to), transfer);
}

plugin::Status Queue::fill(plugin::Memory& to, std::size_t offset, std::size_t size,
                           std::span<const std::byte> pattern) noexcept {
    std::array<std::byte, max_fill_pattern> line{};
    for (std::size_t at = 0; at < line.size(); at += pattern.size()) {
        std::ranges::copy(pattern, &line.at(at));
    }
    return plugin::guard([&] {
        stream_.submit([this, bytes = advanced(bytes_of(to), offset), size, line] {
            in_pieces(pool_, size, [&](std::size_t at, std::size_t end) {
                for (; at + line.size() <= end; at += line.size()) {
                    std::memcpy(bytes.get() + at, line.data(), line.size());
                }
                std::memcpy(bytes.get() + at, line.data(), end - at);
            });
        });
    });
}

plugin::Status Queue::record(std::unique_ptr<plugin::Event>& event) noexcept {
    return plugin::guard([&] {
        auto own = std::make_unique<Event>();
        stream_.submit([this, point = own->point] {
            point->time = std::chrono::steady_clock::now();
            point->error = stream_.error();
            point->reached.advance();
        });
        event = std::move(own);
    });
}

plugin::Status Queue::wait(plugin::Event& event) noexcept {
    return plugin::guard([&] {
        stream_.submit([point = static_cast<Event&>(event).point] { point->reached.wait_for(1); });
    });
}

plugin::Status Queue::finish() noexcept {
    return plugin::guard([&] { stream_.finish(); });
}

} // namespace kiln::host
