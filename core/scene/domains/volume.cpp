#include "core/scene/domains/volume.hpp"

#include <utility>

#include "core/base/error.hpp"

namespace swingmap {

Volume::Volume(const Scene& scene)
    : Domain(scene, {.splits_rows = false, .pans = false}), z_axis(layer_axis(scene).value()) {
  const std::vector<double> layer = std::exchange(ys, {});
  const CellStarts layers(scene, 2);
  for (int i = 0; i < layers.count; ++i) {
    ys.insert(ys.end(), layer.begin(), layer.end());
    zs.resize(ys.size(), layers[i].to_double());
  }
  places[1] = ys;
}

void Volume::check(const Scene& scene) {
  if (!layer_axis(scene)) {
    throw InputError(
        "a volume is a cube of three start angles. Choose the triple model, with two of its angles "
        "as axes.");
  }
  if (scene.precision == Precision::deep) {
    throw InputError("a volume can't be deep. Choose another precision, or look at a slice.");
  }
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
