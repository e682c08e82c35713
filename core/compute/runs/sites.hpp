#pragma once

// The host's side of a coupled field. Its batch holds every cell in order, and each record is a
// state with continuous angles.

#include "core/compute/records/records.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// Writes the state of a site.
using SiteFetch = std::function<void(Cell, double* state)>;

/// From a batch's records, which must outlive it.
SiteFetch sites_in(const Plan& plan, std::span<const double> records);

/// A site has half of each spring that joins it to another, and the whole of one to a wall.
std::array<double, Side::count> spring_shares(const Plan& plan, Cell cell);

/// A site's own energy and half of each spring that it shares, so that sites add up to the whole.
double site_energy(const Plan& plan, const SiteFetch& fetch, Cell cell, double time);

/// 1, or 0 for a site that has blown up.
template <class T>
T site_soundness(const Model& model, const T* state) {
  using namespace generic;
  T sound = 1;
  for (std::size_t i = 0; i < model.state_size; ++i)
    sound = if_positive(largest_sound_value - abs(state[i]), sound, T(0));
  return sound;
}

/// Writes plan.channels() values.
void read_site(const Plan& plan, const SiteFetch& fetch, Cell cell, double time, double* values);

/// The derivative of the whole field's records.
void field_slope(const Plan& plan, std::span<const double> constants,
                 std::span<const double> records, double time, std::span<double> slope);

/// A hand on the field, which holds the sites about a place away from where they were.
struct Pluck {
  glm::dvec2 place{-1};  ///< In cells, from the top left corner. Off the field, nothing is held.
  double radius = 0;     ///< In cells; 0 holds just one.
  double pull = 0;       ///< In radians or metres.
  bool is_held = false;
  long number = 0;      ///< Counts plucks from 1.
  glm::dvec3 shift{0};  ///< In place of `pull`, for a mesh, whose `radius` is in metres too.

  [[nodiscard]] Cell cell() const {
    return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
  }
  bool operator==(const Pluck&) const = default;
};

/// `before` is the state of the plucked cell when it was taken hold of.
void hold(const Plan& plan, const Pluck& pluck, const State& before, Planes& records);

}  // namespace swingmap
