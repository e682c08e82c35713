#include "core/plan/domains/tile.hpp"

#include <cmath>

namespace swingmap {
namespace {

/// Halvings of a view from one size of tile to the next.
constexpr int octaves_a_tile = 10;
constexpr mpfr_prec_t spare_bits = 88;

}  // namespace

Tile::Tile(const Region& view)
    : rotation(view.rotation), middle(rotation.undone(view.centre)), reach(0) {
  for (int axis = 0; axis < 2; ++axis) {
    const double level = std::ceil(std::log2(view.span[axis]) / octaves_a_tile);
    reach[axis] = std::ldexp(1.0, static_cast<int>(level) * octaves_a_tile);
    middle.at(axis) = round(middle.at(axis) / reach[axis]) * reach[axis];
  }
}

std::array<Big, 2> Tile::at(glm::dvec2 place) const {
  return rotation.of(
      std::array{middle[0] + big(place.x) * reach.x, middle[1] + big(place.y) * reach.y});
}

double Tile::place_of(const Big& start, std::size_t axis) const {
  return ((start - middle.at(axis)) / reach[static_cast<int>(axis)]).to_double();
}

mpfr_prec_t Tile::bits() const {
  const auto along = [&](int axis) {
    return std::ilogb(std::max(1.0, std::abs(middle.at(axis).to_double()))) -
           std::ilogb(reach[axis]);
  };
  return spare_bits + std::max({0, along(0), along(1)});
}

}  // namespace swingmap
