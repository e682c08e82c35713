#pragma once

#include <glm/vec2.hpp>

#include "core/base/progress.hpp"
#include "core/plan/domains/network.hpp"

namespace swingmap {

/// Small waves on a lattice or chain whose cell repeats without end.
class Dispersion {
 public:
  /// Throws InputError for a pendulum, or for lists that don't fit together.
  explicit Dispersion(const Scene& scene);

  /// Whether any springs run downward, so that waves travel in two dimensions.
  [[nodiscard]] bool is_planar() const;
  /// In Hz, rising, for a wave whose phase moves on by these shares of π from cell to cell.
  [[nodiscard]] std::vector<double> frequencies_at(glm::dvec2 phase) const;
  /// The low and high ends, in Hz, of each range below the top band in which no wave travels.
  [[nodiscard]] std::vector<glm::dvec2> gaps(const Progress& progress = ignore_progress) const;

 private:
  [[nodiscard]] double extreme(std::size_t band, glm::dvec2 near, double sign) const;

  UnitCell cell_;
  double onsite_ = 0;
};

}  // namespace swingmap
