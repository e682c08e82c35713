#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace swingmap {

/// Makes each value once, when it is first asked for, and keeps it. Safe for threads.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  const Value& get(const Key& key, const Make& make) {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<const Value>& slot = values_[key];
    if (!slot) slot.reset(new Value(make()));
    return *slot;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::unique_ptr<const Value>> values_;
};

}  // namespace swingmap
