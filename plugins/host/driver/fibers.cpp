#include "host/driver/fibers.hpp"

#include "base/threads/per_thread.hpp"

#include <kiln/plugin/status.hpp>

#include <boost/context/fiber.hpp>
#include <boost/context/fixedsize_stack.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <optional>
#include <vector>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace kiln::host {
namespace {

namespace context = boost::context;

constexpr unsigned warp_size = 32;

/// A fiber's stack. A page that faults lies below it, as long as the process has mappings to spare:
/// each such page takes two, of about 65,000.
class Stack {
public:
    Stack() : is_guarded_(++count() <= max_guarded) {
        memory_ = is_guarded_ ? guarded_.allocate() : plain_.allocate();
    }
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;
    ~Stack() {
#ifdef __SANITIZE_ADDRESS__
        // Its frames are never unwound, and their guards would stay for the memory's next user.
        __asan_unpoison_memory_region(static_cast<char*>(memory_.sp) - size, size);
#endif
        is_guarded_ ? guarded_.deallocate(memory_) : plain_.deallocate(memory_);
        --count();
    }

    /// Lends the stack to a fiber, as a Boost.Context allocator.
    struct Loan {
        context::stack_context memory;
        context::stack_context allocate() const { return memory; }
        void deallocate(context::stack_context& /*memory*/) const noexcept {}
    };

    /// Stacks start at different places of a page, or their tops would share one set of the cache.
    Loan lend(std::size_t number) const {
        const std::size_t skipped = number % 16 * 256;
        context::stack_context part = memory_;
        part.sp = static_cast<char*>(part.sp) - skipped;
        part.size -= skipped;
        return {part};
    }

private:
    /// A GPU gives a thread at most 512 KiB. Only the pages that are touched take memory.
    static constexpr std::size_t size = std::size_t{640} << 10U;
    static constexpr std::size_t max_guarded = 8192;

    static std::atomic<std::size_t>& count() {
        static std::atomic<std::size_t> stacks = 0;
        return stacks;
    }

    bool is_guarded_;
    context::protected_fixedsize_stack guarded_{size};
    context::fixedsize_stack plain_{size};
    context::stack_context memory_;
};

/// A fiber, and what its work-item is waiting for.
struct Runner {
    enum class State : std::uint8_t { idle, ready, at_barrier, at_exchange };

    Stack stack;
    /// Never destroyed: that would unwind the kernel's frames, and its stack goes anyway.
    union Suspended {
        Suspended() : fiber() {}
        ~Suspended() {} // NOLINT(modernize-use-equals-default)
        context::fiber fiber;
    } own;
    State state = State::idle;
    /// Its work-item, once that has had to wait.
    std::optional<unsigned> item;
    unsigned mask = 0;
    unsigned long long value = 0;
    unsigned long long* values = nullptr;
};

/// One for each thread. It keeps its fibers from group to group.
class Scheduler {
public:
    void run(Entry entry, kiln_host::Group& group) {
        entry_ = entry;
        group_ = &group;
        waiting_.clear();
        for (group.next_item = 0; group.next_item < group.item_count();) {
            Runner& runner = runner_at(waiting_.size());
            runner.item.reset();
            resume(runner);
            if (runner.state != Runner::State::idle) {
                waiting_.push_back(&runner);
            }
        }
        while (!waiting_.empty()) {
            if (!release_warps(Company::complete) && !release_warps(Company::any)) {
                release_barrier();
            }
            for (Runner* const runner : waiting_) {
                if (runner->state == Runner::State::ready) {
                    resume(*runner);
                }
            }
            std::erase_if(waiting_, [](Runner* one) { return one->state == Runner::State::idle; });
        }
    }

    int barrier(int vote) {
        current_->value = vote != 0 ? 1 : 0;
        return static_cast<int>(wait(Runner::State::at_barrier).value);
    }

    unsigned exchange(unsigned mask, unsigned long long value, unsigned long long* values) {
        current_->mask = mask;
        current_->value = value;
        current_->values = values;
        return wait(Runner::State::at_exchange).mask;
    }

    void fail(const char* message) {
        failure_ = message;
        wait(Runner::State::idle);
    }

private:
    enum class Company : bool { complete, any };

    Runner& runner_at(std::size_t index) {
        if (index < runners_.size()) {
            return runners_[index];
        }
        Runner& runner = runners_.emplace_back();
        runner.own.fiber = context::fiber(std::allocator_arg, runner.stack.lend(index),
                                          [this](context::fiber&& scheduler) -> context::fiber {
                                              scheduler_ = std::move(scheduler);
                                              while (group_ != nullptr) {
                                                  entry_(*group_);
                                                  wait(Runner::State::idle);
                                              }
                                              return std::move(scheduler_);
                                          });
        return runner;
    }

    void resume(Runner& runner) {
        current_ = &runner;
        runner.own.fiber = std::move(runner.own.fiber).resume();
        if (failure_) {
            // The fibers are in the middle of the kernel, and can't be used again.
            runners_.clear();
            plugin::fail(ErrorCode::driver_failure, *std::exchange(failure_, std::nullopt));
        }
    }

    const Runner& wait(Runner::State state) {
        Runner& own = *current_;
        own.state = state;
        own.item = own.item.value_or(static_cast<unsigned>(group_->next_item - 1));
        scheduler_ = std::move(scheduler_).resume();
        return own;
    }

    void release_barrier() {
        unsigned long long votes = 0;
        for (const Runner* const runner : waiting_) {
            votes += runner->value;
        }
        for (Runner* const runner : waiting_) {
            runner->value = votes;
            runner->state = Runner::State::ready;
        }
    }

    /// Returns whether any work-item may go on.
    bool release_warps(Company company) {
        bool has_released = false;
        // The runners are in the order of their work-items.
        for (std::size_t next = 0; next < waiting_.size();) {
            const unsigned warp = *waiting_[next]->item / warp_size;
            std::array<Runner*, warp_size> lanes{};
            for (; next < waiting_.size() && *waiting_[next]->item / warp_size == warp; ++next) {
                lanes.at(*waiting_[next]->item % warp_size) = waiting_[next];
            }
            has_released = release_lanes(lanes, company) || has_released;
        }
        return has_released;
    }

    static bool release_lanes(const std::array<Runner*, warp_size>& lanes, Company company) {
        bool has_released = false;
        unsigned tried = 0;
        for (unsigned first = 0; first < warp_size; ++first) {
            if (lanes[first] == nullptr || lanes[first]->state != Runner::State::at_exchange ||
                (tried >> first & 1U) != 0) {
                continue;
            }
            const unsigned mask = lanes[first]->mask;
            unsigned came = 0;
            unsigned elsewhere = 0;
            std::array<unsigned long long, warp_size> values{};
            for (unsigned lane = 0; lane < warp_size; ++lane) {
                const Runner* const one = lanes[lane];
                if (one != nullptr && one->state == Runner::State::at_exchange &&
                    one->mask == mask) {
                    came |= 1U << lane;
                    values[lane] = one->value;
                } else if (one != nullptr) {
                    elsewhere |= 1U << lane;
                }
            }
            tried |= came;
            if (company == Company::complete && (mask & elsewhere) != 0) {
                continue;
            }
            for (unsigned rest = came; rest != 0; rest &= rest - 1) {
                Runner& runner = *lanes[static_cast<std::size_t>(std::countr_zero(rest))];
                std::ranges::copy(values, runner.values);
                runner.mask = came;
                runner.state = Runner::State::ready;
            }
            has_released = true;
        }
        return has_released;
    }

    Entry entry_;
    kiln_host::Group* group_ = nullptr;
    std::deque<Runner> runners_;
    std::vector<Runner*> waiting_;
    Runner* current_ = nullptr;
    /// While a fiber runs: where it goes back to.
    context::fiber scheduler_;
    std::optional<std::string> failure_;
};

Scheduler& own_scheduler() { return base::per_thread<Scheduler>(); }

} // namespace

void run_on_fibers(Entry entry, kiln_host::Group& group) { own_scheduler().run(entry, group); }

const kiln_host::Services& services() {
    static constexpr kiln_host::Services all{
        .barrier = [](int vote) { return own_scheduler().barrier(vote); },
        .exchange =
            [](unsigned mask, unsigned long long value, unsigned long long* values) {
                return own_scheduler().exchange(mask, value, values);
            },
        .fail = [](const char* message) { own_scheduler().fail(message); }};
    return all;
}

} // namespace kiln::host
