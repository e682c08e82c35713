#pragma once

#include <deque>
#include <mutex>

namespace swingmap {

/// The last few answers of a slow function. Threads may share it, and none waits for another's
/// work.
template <class Key, class Value, std::size_t Most = 8>
class RecentAnswers {
 public:
  template <class Make>
  Value get(const Key& key, const Make& make) {
    std::unique_lock lock(mutex_);
    for (const auto& [known, value] : answers_) {
      if (known == key) return value;
    }
    lock.unlock();
    Value value = make();
    lock.lock();
    if (answers_.size() == Most) answers_.pop_back();
    answers_.emplace_front(key, value);
    return value;
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<Key, Value>> answers_;
};

}  // namespace swingmap
