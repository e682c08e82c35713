#pragma once

#include "core/plan/domains/domain.hpp"

namespace swingmap {

/// A cube of three start angles, whose layers lie one below another as rows of one tall map.
class Volume final : public Domain {
 public:
  explicit Volume(const View& view);

  std::size_t z_axis;      ///< The variable that runs through the layers.
  std::vector<double> zs;  ///< Its value in each row.

  [[nodiscard]] Values values_at(Cell cell) const override;
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;
};

}  // namespace swingmap
