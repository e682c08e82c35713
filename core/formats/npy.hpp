#pragma once

#include "core/base/files.hpp"
#include "core/maps/field.hpp"

namespace swingmap {

/// Writes a Field as a NumPy array of little-endian float64, in bands of rows in any order.
class NpyWriter {
 public:
  NpyWriter(OutputFile& file, Size size, std::size_t channels);
  void write_rows(int first_row, const Field& band);

 private:
  OutputFile& file_;
};

}  // namespace swingmap
