#include "core/output/formats/npy.hpp"

#include <fmt/format.h>

#include <bit>

namespace swingmap {

static_assert(std::endian::native == std::endian::little);
constexpr std::size_t header_size = 128;

NpyWriter::NpyWriter(OutputFile& file, Size size, std::size_t channels, std::optional<int> layers)
    : file_(file), size_(size) {
  file.expect_size(static_cast<double>(size.count() * channels * sizeof(double)));
  using namespace std::string_literals;
  const std::string last_axis = channels > 1 ? fmt::format(", {}", channels) : "";
  // The magic string, version 1.0, and the length of the rest of the header.
  std::string header = "\x93NUMPY\x01\x00"s + static_cast<char>(header_size - 10) + '\0';
  header += fmt::format(
      "{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}{}), }}",
      layers ? fmt::format("{}, {}", *layers, size.rows / *layers) : std::to_string(size.rows),
      size.columns, last_axis);
  header.resize(header_size - 1, ' ');
  file_.write(header + '\n');
}

void NpyWriter::put(Cell corner, const Field& values) {
  const std::size_t cell_bytes = values.channels * sizeof(double);
  for (int row = 0; row < values.size.rows; ++row) {
    file_.seek(header_size + size_.index_of({corner.column, corner.row + row}) * cell_bytes);
    file_.write(
        {reinterpret_cast<const char*>(values.at({0, row})), values.size.columns * cell_bytes});
  }
}

}  // namespace swingmap
