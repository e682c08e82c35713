#pragma once

#include "core/compute/laps/return_maps.hpp"

namespace swingmap {

/// A periodic orbit from rest, in a gate's coordinates, where Gate::aside is 0.
struct GateOrbit {
  double energy = 0;
  double across = 0;
  double period = 0;
  double index = 0;  ///< See Orbit::index.
  double slope = 0;  ///< Of `across` by the energy, along its family.
};

/// Follows families of orbits from rest by return maps, so that a period of days costs no more than
/// one of seconds. While a family is stable, it has one orbit at each energy.
class RestFamilies {
 public:
  /// `size` is about that of the island in the gate's coordinates. Its orbits take so many `laps`
  /// of a parent's. The maps must outlive it.
  RestFamilies(const ReturnMaps& maps, double size, int laps = 1)
      : maps_(maps), size_(size), laps_(laps) {}

  /// A start from rest that is nudged along Gate::across.
  [[nodiscard]] static LapRecord released(double energy, double across);
  /// Takes records round once, and gives each one's own period; NaN for those that don't come back.
  // NOLINTNEXTLINE(modernize-use-nodiscard): the records show it too
  std::vector<double> go_round(std::span<LapRecord> records, double period) const;

  /// By Newton's method at the guess's energy, going no further than `reach`. The last correction
  /// is under `share` of that.
  [[nodiscard]] std::optional<GateOrbit> refined(GateOrbit guess, double reach,
                                                 double share = 1e-3) const;
  /// Whether it is a shorter orbit, gone round several times.
  [[nodiscard]] bool repeats(const GateOrbit& orbit) const;
  /// A stable orbit of the same family, if there is one nearby.
  [[nodiscard]] std::optional<GateOrbit> stable_near(GateOrbit orbit) const;
  /// The family's stable orbits through one, in order of energy, and no further from it than
  /// `reach`.
  [[nodiscard]] std::vector<GateOrbit> stable_stretch(const GateOrbit& seed, double reach) const;
  /// How far the regular motion reaches on either side of an orbit, at its energy.
  [[nodiscard]] std::array<double, 2> shores_of(const GateOrbit& orbit) const;

  [[nodiscard]] std::optional<glm::dvec2> angles_at(double energy, double across) const;
  [[nodiscard]] std::optional<GateOrbit> orbit_at(glm::dvec2 angles, double period) const;

 private:
  [[nodiscard]] std::optional<GateOrbit> next(const GateOrbit& from, double step) const;

  const ReturnMaps& maps_;
  double size_;
  int laps_;
};

}  // namespace swingmap
