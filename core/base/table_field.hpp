#pragma once

#include "core/base/heading.hpp"

namespace swingmap {

/// The number in one field of a table.
struct FieldNumber {
  double value;                   ///< NaN for a gap.
  std::optional<Unit> unit = {};  ///< As in 30°.
  char decimal_mark = 0;          ///< If the field itself shows which that is.
  bool is_clock = false;          ///< It is in seconds from midnight.
};

/// Empty for text. 1,234 and 1.234 could each be read in two ways, which `decimal_mark` settles. If
/// that is 0, they are both decimals.
std::optional<FieldNumber> number_in_field(std::string field, char decimal_mark = 0);

}  // namespace swingmap
