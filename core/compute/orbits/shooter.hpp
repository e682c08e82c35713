#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "core/compute/engines/cpu_engine.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A motion released from rest that comes to rest again at half its period, and then retraces its
/// path. Such orbits lie along curves in the plane of start angles.
struct Orbit {
  glm::dvec2 start{0};  ///< θ1, θ2
  double half_period = 0;
  /// Half the sum of the two non-trivial Floquet multipliers: stable between −1 and 1.
  double index = 0;
  glm::dvec2 far_end{0};         ///< Where it rests at half its period.
  glm::dvec2 along{0};           ///< The unit direction of its family's curve.
  double half_period_slope = 0;  ///< Seconds a radian in that direction.

  [[nodiscard]] double period() const { return 2 * half_period; }
  /// Nearly integrable motion sits so close to ±1 that rounding would decide.
  [[nodiscard]] bool is_stable() const { return std::abs(index) < 1 - 1e-5; }
};

/// Of a pendulum with two angles, for starts from rest. No arm turns faster than their frequency.
Bounds bounds_from_rest(const Model& model, const Constants& constants);

/// Radians by which a rough orbit may lie off the true one, with room to spare.
inline constexpr double rough_slack = 2e-3;

/// Refines guesses into orbits by Newton's method. Its functions may run on many threads at once.
class Shooter {
 public:
  enum class Care { rough, fine };

  explicit Shooter(const Plan& plan);

  /// Looks no further than `reach` radians from `start`. A rough orbit can be some 1e-4 rad out.
  [[nodiscard]] std::optional<Orbit> refine(glm::dvec2 start, double half_period, double reach,
                                            Care care) const;
  /// The orbit about `distance` radians further along the family, its direction kept.
  [[nodiscard]] std::optional<Orbit> next(const Orbit& from, double distance, Care care) const;
  /// True if the orbit is a shorter one, gone round several times.
  [[nodiscard]] bool repeats(const Orbit& orbit) const;
  /// 0 hanging down and 1 standing up.
  [[nodiscard]] double energy_share(glm::dvec2 start) const;
  [[nodiscard]] bool is_far_out(glm::dvec2 start) const { return energy_share(start) > 0.5; }

 private:
  struct Shot;
  [[nodiscard]] Shot shoot(glm::dvec2 start, double duration, Care care) const;

  Kernel kernel_;
  Constants constants_;
  Bounds bounds_;
  double top_speed_ = bounds_.frequency;
};

}  // namespace swingmap
