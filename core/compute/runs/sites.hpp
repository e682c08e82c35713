#pragma once

// The host's side of a coupled field. Its batch holds every cell in order, and each record is a
// state with continuous angles.

#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// A site's own energy and half of each spring that it shares, so that sites add up to the whole.
double site_energy(const Plan& plan, const Batch& batch, Cell cell, double time);

/// Writes plan.channels() values.
void read_site(const Plan& plan, const Batch& batch, Cell cell, double time, double* values);

/// The derivative of the whole field's records.
void field_slope(const Plan& plan, std::span<const double> constants,
                 std::span<const double> records, double time, std::span<double> slope);

/// A hand on the field, which holds the sites about a place away from where they were.
struct Pluck {
  glm::dvec2 place{0};  ///< In cells, from the top left corner.
  double radius = 0;    ///< In cells; 0 holds just one.
  double pull = 0;      ///< In radians or metres.
  bool is_held = false;
  long number = 0;  ///< Counts plucks from 1.

  [[nodiscard]] Cell cell() const {
    return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
  }
  bool operator==(const Pluck&) const = default;
};

/// `before` is the state of the plucked cell when it was taken hold of.
void hold(const Plan& plan, const Pluck& pluck, const State& before, Batch& batch);

}  // namespace swingmap
