#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/stopwatch.hpp"

namespace swingmap {

struct Notice {
  std::string text;
  bool is_error = false;
  Stopwatch age;

  [[nodiscard]] double seconds_left() const { return (is_error ? 14 : 6) - age.seconds(); }
};

/// The last few things to tell the user.
struct Notices {
  std::vector<Notice> shown;

  void say(std::string text, bool is_error = false) {
    if (text.empty()) return;
    std::erase_if(shown, [&](const Notice& notice) { return notice.text == text; });
    if (shown.size() == 3) shown.erase(shown.begin());
    shown.push_back({std::move(text), is_error, {}});
  }
  void error(std::string text) { say(std::move(text), true); }
};

}  // namespace swingmap
