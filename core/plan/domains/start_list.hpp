#pragma once

#include <span>

#include "core/plan/domains/domain.hpp"

namespace swingmap {

/// One row of pendulums that start where a table says, and have the parameters of a scene's centre.
class StartList final : public Domain {
 public:
  /// `starts` has Model::shown_size finite numbers for each, and must outlive it.
  StartList(const View& view, std::span<const double> starts);

  [[nodiscard]] Values values_at(Cell cell) const override;
  [[nodiscard]] StepDemands demands() const override { return demands_; }

 private:
  [[nodiscard]] double top_speed() const;

  std::span<const double> starts_;
  StepDemands demands_;
};

}  // namespace swingmap
