#pragma once

#include <span>

#include "core/scene/domains/domain.hpp"

namespace swingmap {

/// One row of pendulums that start where a table says, and have the parameters of a scene's centre.
class StartList final : public Domain {
 public:
  /// `starts` has Model::shown_size finite numbers for each, and must outlive it.
  StartList(const Scene& scene, std::span<const double> starts);

  [[nodiscard]] Values values_at(Cell cell) const override;
  [[nodiscard]] Pace pace(const Scene& /*scene*/) const override { return pace_; }

 private:
  [[nodiscard]] double top_speed() const;

  std::span<const double> starts_;
  Pace pace_;
};

}  // namespace swingmap
