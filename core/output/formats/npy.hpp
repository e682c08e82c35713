#pragma once

#include <optional>

#include "core/base/field.hpp"
#include "core/base/files.hpp"

namespace swingmap {

/// Writes a Field as a NumPy array of little-endian float64, in rectangles in any order.
class NpyWriter {
 public:
  /// With `layers`, the rows are split among that many, which make a first axis.
  NpyWriter(OutputFile& file, Size size, std::size_t channels, std::optional<int> layers = {});
  void put(Cell corner, const Field& values);

 private:
  OutputFile& file_;
  Size size_;
};

}  // namespace swingmap
