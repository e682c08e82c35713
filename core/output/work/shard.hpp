#pragma once

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {

/// One of `count` shares of a job's parts, counted from 1.
struct Shard {
  static constexpr long most = 1'000'000;

  long index = 1;
  long count = 1;

  /// Reads K/N, or throws InputError.
  static Shard parse(std::string_view text) {
    const std::vector<std::string> sides = split(text, "/");
    if (sides.size() != 2)
      throw InputError("{} is not a share. Write it like 2/8, counting from 1.", in_quotes(text));
    const long all = parse_whole(sides[1], 1, most);
    return {parse_whole(sides[0], 1, all), all};
  }
  [[nodiscard]] bool owns(long part) const { return part % count == index - 1; }
};

}  // namespace swingmap
