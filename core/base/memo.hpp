#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace swingmap {

/// Makes each value once, when it is first asked for, and keeps it for as long as the memo lives.
/// Each place in the code that calls get() has keys of its own. Safe for threads.
class Memo {
 public:
  template <class Key, class Make>
  [[nodiscard]] const auto& get(const Key& key, const Make& make) const {
    using Value = decltype(make());
    // Every lambda has a type of its own, and so every caller has its own copy of this.
    static char caller = 0;
    auto& table = table_for<Table<Key, std::unique_ptr<const Value>>>(&caller);
    const std::scoped_lock lock(table.mutex);
    std::unique_ptr<const Value>& slot = table.values[key];
    if (!slot) slot.reset(new Value(make()));
    return *slot;
  }

 private:
  template <class Key, class Value>
  struct Table {
    std::mutex mutex;
    std::map<Key, Value> values;
  };
  using Tables = Table<const void*, std::shared_ptr<void>>;

  template <class Wanted>
  Wanted& table_for(const void* caller) const {
    const std::scoped_lock lock(tables_->mutex);
    std::shared_ptr<void>& slot = tables_->values[caller];
    if (!slot) slot = std::make_shared<Wanted>();
    return *static_cast<Wanted*>(slot.get());
  }

  std::unique_ptr<Tables> tables_ = std::make_unique<Tables>();
};

}  // namespace swingmap
