#include "core/compute/engines/cpu_planes.hpp"

#include <cstring>

#include "core/base/parallel.hpp"

namespace swingmap {
namespace {

/// Calls visit(first cell, cells before it) for each row.
template <class Visit>
void for_each_row_of(const Area& part, const Visit& visit) {
  if (part.is_empty()) return;
  const auto columns = static_cast<std::size_t>(part.size.columns);
  for_each_index(static_cast<std::size_t>(part.size.rows), 1 + 8 * cells_a_task / columns,
                 [&](std::size_t row) { visit(part.cell(row * columns), row * columns); });
}

}  // namespace

template <class Stored>
CpuPlanes<Stored>::CpuPlanes(const Area& its_area, std::size_t its_depth, Format its_format)
    : Planes(its_area, its_depth, its_format),
      // An odd number of cache lines keeps the planes from competing for the same places.
      pitch_(((area.count() / 16 + 1) | 1) * 16),
      numbers_(new Stored[pitch_ * depth]) {}

template <class Stored>
void CpuPlanes<Stored>::write(const Area& part, std::span<const double> numbers) {
  for_each_row_of(part, [&](Cell first, std::size_t before) {
    for (std::size_t i = 0; i < depth; ++i) {
      Stored* const row = at(i, first);
      for (int x = 0; x < part.size.columns; ++x)
        row[x] = static_cast<Stored>(numbers[(before + x) * depth + i]);
    }
  });
}

template <class Stored>
void CpuPlanes<Stored>::read(const Area& part, std::span<double> numbers) const {
  for_each_row_of(part, [&](Cell first, std::size_t before) {
    for (std::size_t i = 0; i < depth; ++i) {
      const Stored* const row = at(i, first);
      for (int x = 0; x < part.size.columns; ++x) numbers[(before + x) * depth + i] = row[x];
    }
  });
}

template <class Stored>
Image CpuPlanes<Stored>::image(const Area& part) const {
  Image copied(part.size.columns, part.size.rows);
  for_each_row_of(part, [&](Cell first, std::size_t before) {
    std::memcpy(static_cast<void*>(&copied.pixels[before]), at(0, first),
                part.size.columns * sizeof(Rgba));
  });
  return copied;
}

template <class Stored>
void CpuPlanes<Stored>::copy(const Planes& from, const Area& part) {
  for_each_row_of(part, [&](Cell first, std::size_t /*before*/) {
    for (std::size_t i = 0; i < depth; ++i)
      std::copy_n(on_cpu<Stored>(from).at(i, first), part.size.columns, at(i, first));
  });
}

template class CpuPlanes<float>;
template class CpuPlanes<double>;
template class CpuPlanes<std::int32_t>;

}  // namespace swingmap
