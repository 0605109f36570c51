#pragma once

#include "base/bytes/digest.hpp"

#include <condition_variable>
#include <mutex>
#include <set>

namespace kiln::detail {

/// Makes the threads that want the same key take turns.
class KeyLock {
public:
    struct Table {
        std::mutex mutex;
        std::condition_variable released;
        std::set<base::Digest> held;
    };

    KeyLock(Table& table, const base::Digest& key) : table_(table), key_(key) {
        std::unique_lock lock(table_.mutex);
        table_.released.wait(lock, [&] { return table_.held.insert(key_).second; });
    }
    KeyLock(const KeyLock&) = delete;
    KeyLock& operator=(const KeyLock&) = delete;
    ~KeyLock() {
        const std::lock_guard lock(table_.mutex);
        table_.held.erase(key_);
        table_.released.notify_all();
    }

private:
    Table& table_;
    base::Digest key_;
};

} // namespace kiln::detail
