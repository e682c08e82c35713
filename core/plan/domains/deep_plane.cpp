#include "core/plan/domains/deep_plane.hpp"

#include "core/base/error.hpp"

namespace swingmap {
namespace {

Tile tile_of(const Region& view) {
  const double across = std::max(view.span.x, view.span.y);
  if (across < 0.999 * least_span)
    throw InputError("the view is {:.3g} across, and the limit is {:g}. Widen it.", across,
                     least_span);
  return Tile(view);
}

}  // namespace

DeepPlane::DeepPlane(const Scene& scene, const View& view)
    : Domain(view, {.mirrors = false}), tile(tile_of(view.region)), off_axes_(scene.values) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    off_axes_.erase(scene.axes.at(axis));
    for (int i = 0; i < view.count_along(axis); ++i)
      places.at(axis)[i] = tile.place_of(view.start(axis, i), axis);
  }
}

double DeepPlane::least_nudge(bool single) const {
  return std::min(Domain::least_nudge(single), 1e-10 * std::max(tile.reach.x, tile.reach.y));
}

bool DeepPlane::same_pendulums(const Domain& other) const {
  const auto* const deep = other.as<DeepPlane>();
  return deep != nullptr && tile == deep->tile && off_axes_ == deep->off_axes_ &&
         Domain::same_pendulums(other);
}

}  // namespace swingmap
