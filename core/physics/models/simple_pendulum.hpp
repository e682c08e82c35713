#pragma once

#include "core/physics/models/definition.hpp"

namespace swingmap {

/// One damped arm with a periodic torque at its pivot. The torque is a second coordinate, a free
/// oscillator, so that the equations need no clock.
struct OneArm {
  static constexpr std::size_t coordinates = 2;

  enum Constant : std::size_t {
    weight,   ///< g/l
    damping,  ///< b/m
    inertia,
    inverse_inertia,
    drive_square,  ///< The drive's angular frequency, squared.
    driven,        ///< 1 or 0.
    constant_count,
  };

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    const Expr falling = -(k[weight] * at.trig(0).sin) + k[inverse_inertia] * at.force(0);
    if (!at.lossy) return accelerating(at, {falling, 0}, 0);
    const Expr& omega = at.velocity(0);
    const Expr& torque = at.position(1);
    const Expr pushed = k[inverse_inertia] * torque - k[damping] * omega;
    return accelerating(at, {falling + pushed, -(k[drive_square] * torque)},
                        k[inertia] * (pushed * omega));
  }

  static bool is_lossy(const Constants& k) { return k[damping] != 0 || k[driven] != 0; }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    using namespace generic;
    return k[inertia] * (state[1] * state[1] / 2 - k[weight] * cos(state[0]));
  }

  static Bounds bounds(const Constants& k, const double* state) {
    const double lift = 2 * k[inertia] * std::abs(k[weight]);
    const double scale = lift + k[inertia] * state[1] * state[1] / 2;
    const double free_speed = std::sqrt(2 * scale / k[inertia]);
    const double frequency = std::sqrt(k[drive_square]);
    const double torque = glm::length(glm::dvec2(state[2], state[3] / frequency));
    // What half a cycle of the drive can add. Energy bounds nothing once there is a drive.
    const double push = 2 * torque * k[inverse_inertia] / std::max(frequency, k[damping]);
    const bool is_driven = torque > 0;
    const double infinity = std::numeric_limits<double>::infinity();
    return {.top_speed = is_driven ? infinity : free_speed,
            .frequency = is_driven ? std::max(free_speed + push, 2 * frequency) : free_speed,
            .decay_rate = 2 * k[damping],
            .lowest_energy = -lift / 2,
            .flip_energy = is_driven ? -infinity : k[inertia] * k[weight],
            .energy_scale = scale + pi * torque,
            .looseness = k[inverse_inertia]};
  }
};

struct SimplePendulum : ModelDefaults {
  using Equations = OneArm;
  static constexpr std::string_view name = "simple";
  static constexpr std::string_view title = "Simple pendulum";
  static constexpr std::string_view summary =
      "one bob on a string, with damping and a periodic drive";
  static constexpr std::size_t hidden_state = 2;
  static constexpr std::array<std::string_view, 2> axes{"theta1", "omega1"};

  enum Index : std::size_t { drive = 2, drive_rate, drive_omega, m1, l1, g, b };
  static constexpr std::array<Variable, 9> variables{{
      {"theta1", "θ", "rad", Quantity::angle, "0", two_pi,
       "Start angle, anticlockwise from hanging down"},
      {"omega1", "ω", "rad/s", Quantity::speed, "0", 20, "Start speed"},
      {"drive", "drive", "N·m", Quantity::speed, "0", 40,
       "The driving torque at t = 0; it goes on as a cosine"},
      {"drive_rate", "drive rate", "N·m/s", Quantity::speed, "0", 80,
       "How fast that torque is changing at t = 0, which shifts its phase"},
      {"drive_omega", "drive ω", "rad/s", Quantity::positive, "2", 4,
       "The drive's angular frequency", Bearing::motion, "drive drive_rate"},
      {"m1", "m", "kg", Quantity::positive, "1", 2, "Mass"},
      {"l1", "l", "m", Quantity::positive, "1", 2, "Length"},
      common::g,
      common::b,
  }};

  template <class T>
  static std::optional<std::array<T, OneArm::constant_count>> constants(const T* values) {
    const T inertia = values[m1] * values[l1] * values[l1];
    T is_driven;
    if constexpr (std::is_same_v<T, Expr>) {
      is_driven = if_positive(abs(values[drive]) + abs(values[drive_rate]), 1, 0);
    } else {
      is_driven = T(values[drive] != 0 || values[drive_rate] != 0 ? 1 : 0);
    }
    return {{values[g] / values[l1], values[b] / values[m1], inertia, 1 / inertia,
             values[drive_omega] * values[drive_omega], is_driven}};
  }

  static std::optional<double> drive_period(const Values& values) {
    return values[drive] != 0 || values[drive_rate] != 0
               ? std::optional(two_pi / values[drive_omega])
               : std::nullopt;
  }
};

}  // namespace swingmap
