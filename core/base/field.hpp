#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

namespace swingmap {

struct Cell {
  int column = 0;
  int row = 0;  ///< 0 is the top.

  bool operator==(const Cell&) const = default;
};

struct Size {
  int columns = 0;
  int rows = 0;

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * columns + cell.column;
  }
  [[nodiscard]] bool holds(Cell cell) const {
    return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows;
  }
  bool operator==(const Size&) const = default;
};

/// Every cell, row by row.
inline std::vector<Cell> cells_of(Size size) {
  std::vector<Cell> cells;
  cells.reserve(size.count());
  for (Cell cell; cell.row < size.rows; ++cell.row) {
    for (cell.column = 0; cell.column < size.columns; ++cell.column) cells.push_back(cell);
  }
  return cells;
}

/// The values in a Field that are not measurements. The two NaNs differ only in their sign.
inline constexpr double never = std::numeric_limits<double>::infinity();
inline constexpr double pending = -never;
inline constexpr double blown_up = std::numeric_limits<double>::quiet_NaN();
inline constexpr double impossible = -blown_up;

inline bool is_impossible(double value) { return std::isnan(value) && std::signbit(value); }
inline bool is_blown_up(double value) { return std::isnan(value) && !std::signbit(value); }

/// A map's values: rows × columns × channels, in C order.
struct Field {
  Size size;
  std::size_t channels = 1;
  std::vector<double> values;

  Field() = default;
  Field(Size cells, std::size_t values_per_cell)
      : size(cells), channels(values_per_cell), values(cells.count() * channels, pending) {}

  /// Copies in a smaller field, with its top left cell at `corner`.
  void put(Cell corner, const Field& part) {
    for (int row = 0; row < part.size.rows; ++row) {
      std::copy_n(part.at({0, row}), part.size.columns * channels,
                  at({corner.column, corner.row + row}));
    }
  }
  [[nodiscard]] double* at(Cell cell) { return &values[size.index_of(cell) * channels]; }
  [[nodiscard]] const double* at(Cell cell) const {
    return &values[size.index_of(cell) * channels];
  }
};

}  // namespace swingmap
