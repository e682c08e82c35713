#include "core/plan/domains/volume.hpp"

#include <utility>

namespace swingmap {

Volume::Volume(const View& view)
    : Domain(view, {.splits_rows = false, .pans = false}), z_axis(view.layer_axis.value()) {
  const std::vector<double> layer = std::exchange(ys, {});

  for (int i = 0; i < view.count_along(2); ++i) {
    ys.insert(ys.end(), layer.begin(), layer.end());
    zs.resize(ys.size(), view.start(2, i).to_double());
  }
  places[1] = ys;
}

Values Volume::values_at(Cell cell) const {
  Values values = Domain::values_at(cell);
  values[z_axis] = zs[cell.row];
  return values;
}

// A place names no layer, so a volume keeps its pendulums only while it stays put.
bool Volume::same_pendulums(const Domain& other) const {
  const auto* const volume = other.as<Volume>();
  return volume != nullptr && zs == volume->zs && places == other.places &&
         Domain::same_pendulums(other);
}

}  // namespace swingmap
