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

/// A rectangle of cells.
struct Area {
  Cell corner;
  Size size;

  /// From `first` up to, but not including, `end`; empty if that is nothing.
  static Area between(Cell first, Cell end) {
    if (end.column <= first.column || end.row <= first.row) return {};
    return {first, {end.column - first.column, end.row - first.row}};
  }
  [[nodiscard]] Cell end() const { return {corner.column + size.columns, corner.row + size.rows}; }
  [[nodiscard]] std::size_t count() const { return size.count(); }
  [[nodiscard]] bool is_empty() const { return count() == 0; }
  /// Its cells, numbered row by row.
  [[nodiscard]] Cell cell(std::size_t index) const {
    return {corner.column + static_cast<int>(index % size.columns),
            corner.row + static_cast<int>(index / size.columns)};
  }
  /// The cell as counted from the corner.
  [[nodiscard]] Cell local(Cell cell) const {
    return {cell.column - corner.column, cell.row - corner.row};
  }
  /// Up to `count` of its rows, from its row `first`.
  [[nodiscard]] Area rows(int first, int count) const {
    return {{corner.column, corner.row + first},
            {size.columns, std::min(count, size.rows - first)}};
  }
  [[nodiscard]] Area moved(Cell by) const {
    return {{corner.column + by.column, corner.row + by.row}, size};
  }
  [[nodiscard]] Area overlap(const Area& other) const {
    return between(
        {std::max(corner.column, other.corner.column), std::max(corner.row, other.corner.row)},
        {std::min(end().column, other.end().column), std::min(end().row, other.end().row)});
  }
  /// The smallest that holds both.
  [[nodiscard]] Area hull(const Area& other) const {
    if (is_empty() || other.is_empty()) return is_empty() ? other : *this;
    return between(
        {std::min(corner.column, other.corner.column), std::min(corner.row, other.corner.row)},
        {std::max(end().column, other.end().column), std::max(end().row, other.end().row)});
  }
  [[nodiscard]] bool holds(const Area& part) const { return overlap(part).count() == part.count(); }
  bool operator==(const Area&) const = default;
};

/// Every cell of each in turn, row by row.
inline std::vector<Cell> cells_in(const std::vector<Area>& areas) {
  std::vector<Cell> cells;
  cells.reserve(areas.empty() ? 0 : areas.size() * areas.front().count());
  for (const Area& area : areas) {
    for (Cell cell = area.corner; cell.row < area.end().row; ++cell.row) {
      for (cell.column = area.corner.column; cell.column < area.end().column; ++cell.column)
        cells.push_back(cell);
    }
  }
  return cells;
}

inline std::vector<Cell> cells_of(Size size) { return cells_in({Area{{}, size}}); }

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
