#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "core/base/per_thread.hpp"
#include "core/compute/engines/planes.hpp"

namespace swingmap {

/// Planes in main memory, one after another, so that vectors run along rows. `Stored` is float,
/// double, or for colours the four bytes of an Rgba.
template <class Stored>
class CpuPlanes final : public Planes {
 public:
  CpuPlanes(const Area& its_area, std::size_t its_depth, Format its_format);

  void write(const Area& part, std::span<const double> numbers) override;
  void read(const Area& part, std::span<double> numbers) const override;
  [[nodiscard]] Image image(const Area& part) const override;
  void copy(const Planes& from, const Area& part) override;

  /// The rest of the cell's row follows it.
  [[nodiscard]] Stored* at(std::size_t number, Cell cell) const {
    return &numbers_[number * pitch_ + area.size.index_of(area.local(cell))];
  }

 private:
  std::size_t pitch_;
  // Unlike a vector, this takes no real memory until it is written.
  std::unique_ptr<Stored[]> numbers_;  // NOLINT(modernize-avoid-c-arrays)
};

using CpuColours = CpuPlanes<std::int32_t>;

template <class Stored>
const CpuPlanes<Stored>& on_cpu(const Planes& planes) {
  return static_cast<const CpuPlanes<Stored>&>(planes);
}

/// Calls visit(planes) with their own type.
template <class Visit>
void visit_on_cpu(const Planes& planes, const Visit& visit) {
  if (planes.format == Format::single) return visit(on_cpu<float>(planes));
  if (planes.format == Format::full) return visit(on_cpu<double>(planes));
  visit(on_cpu<std::int32_t>(planes));
}

/// One input or result of a routine, for as many cells as stay in the nearest cache together.
template <class T>
struct alignas(64) LaneRow {
  static constexpr std::size_t length = 256;  ///< A multiple of every block.

  /// The spare places keep the rows from competing for the same places in the cache.
  std::array<T, length + 16> lanes;

  /// Room for `count` rows on the calling thread, until its next call.
  static LaneRow* scratch(std::size_t count) {
    static const PerThread<std::vector<LaneRow>> kept;
    auto& rows = *kept;
    if (rows.size() < count) rows.resize(count);
    return rows.data();
  }
  /// For Lanes.
  static std::vector<std::int64_t> offsets(std::size_t count) {
    std::vector<std::int64_t> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = static_cast<std::int64_t>(i * (length + 16));
    return all;
  }
  /// Repeats the last of `used` lanes to the end of a block, so that all hold ordinary numbers.
  void pad(std::size_t used, std::size_t block) {
    std::fill(lanes.begin() + used, lanes.begin() + (used + block - 1) / block * block,
              lanes[used - 1]);
  }
};

/// Calls run(cell, done, length) for each stretch of a row among the area's cells `first` to
/// `first + count − 1`. `done` counts those before it.
template <class Run>
void for_each_run(const Area& area, std::size_t first, std::size_t count, const Run& run) {
  Cell cell = area.cell(first);
  for (std::size_t done = 0; done < count; cell = {area.corner.column, cell.row + 1}) {
    const std::size_t length = std::min<std::size_t>(count - done, area.end().column - cell.column);
    run(cell, done, length);
    done += length;
  }
}

}  // namespace swingmap
