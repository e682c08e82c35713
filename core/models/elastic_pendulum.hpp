#pragma once

#include <glm/geometric.hpp>

#include "core/models/definition.hpp"

namespace swingmap {

/// Two masses on springs, with each bob's x and y from its own joint as the coordinates. Unlike
/// angles and lengths, these stay smooth as a bob passes its joint.
struct SpringsInThePlane {
  static constexpr std::size_t coordinates = 4;
  static constexpr std::size_t angles = 0;

  /// Each that ends in 1 is followed by the other arm's. Forces are per unit of the upper mass,
  /// which saves multiplications at every stage.
  enum Constant : std::size_t {
    upper_mass,
    mass_ratio,  ///< Upper over lower.
    stiffness1,
    preload1 = stiffness1 + 2,  ///< Stiffness times natural length.
    friction1 = preload1 + 2,
    /// Closer to its joint than the root of this, a bob feels less friction, which would be
    /// infinite at the joint itself.
    least_square1 = friction1 + 2,
    gravity = least_square1 + 2,
    drag,
    constant_count,
  };

  /// The speck keeps 0/0 from a bob that is exactly at its joint. It is lost in the rounding of
  /// anything else, and comes free with the first multiply-add.
  template <class T>
  static T length_of(const T& x, const T& y) {
    return root(x * x + (y * y + speck<T>()));
  }

  template <bool Lossy, class T, class K>
  static Rates<T, 4> rates(const std::array<K, constant_count>& k, const Stage<T, 4>& at) {
    const std::array<T, 4>& p = at.position;
    const std::array<T, 4>& v = at.velocity;
    std::array<T, 4> force;  // Of each arm on its own bob; its joint gets the opposite.
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      const T push = k[preload1 + i] / length_of(p[2 * i], p[2 * i + 1]) - k[stiffness1 + i];
      force[2 * i] = push * p[2 * i];
      force[2 * i + 1] = push * p[2 * i + 1];
    }
    T power(0.0);
    if constexpr (Lossy) power = add_friction(k, at, force);
    Rates<T, 4> result;
    SWINGMAP_UNROLL
    for (std::size_t axis = 0; axis < 2; ++axis) {
      T upper = force[axis] - force[2 + axis];
      T lower = force[2 + axis];
      if constexpr (Lossy) {
        const T lower_speed = v[axis] + v[2 + axis];
        upper = upper - k[drag] * v[axis];
        lower = lower - k[drag] * lower_speed;
        power = power - k[drag] * (v[axis] * v[axis] + lower_speed * lower_speed);
      }
      result.acceleration[axis] = upper;
      result.acceleration[2 + axis] = k[mass_ratio] * lower - upper;
    }
    // Both bobs fall alike, so the second's offset feels no weight.
    result.acceleration[1] = result.acceleration[1] - k[gravity];
    result.power = k[upper_mass] * power;
    return result;
  }

 private:
  /// Returns the power.
  template <class T, class K>
  static T add_friction(const std::array<K, constant_count>& k, const Stage<T, 4>& at,
                        std::array<T, 4>& force) {
    const std::array<T, 4>& p = at.position;
    std::array<T, 2> inverse;
    std::array<T, 2> omega;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      const T square = p[2 * i] * p[2 * i] + p[2 * i + 1] * p[2 * i + 1];
      inverse[i] = K(1.0) / larger(square, k[least_square1 + i] + T(0.0));
      omega[i] =
          (p[2 * i] * at.velocity[2 * i + 1] - p[2 * i + 1] * at.velocity[2 * i]) * inverse[i];
    }
    const T grip = k[friction1 + 1] * (omega[0] - omega[1]);
    const std::array<T, 2> torque{-(k[friction1] * omega[0]) - grip, grip};
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      force[2 * i] = force[2 * i] - torque[i] * inverse[i] * p[2 * i + 1];
      force[2 * i + 1] = force[2 * i + 1] + torque[i] * inverse[i] * p[2 * i];
    }
    return torque[0] * omega[0] + torque[1] * omega[1];
  }
};

/// The same as users see it: θ1, ω1, θ2, ω2, r1, v1, r2, v2.
struct SpringArms {
  using Inner = SpringsInThePlane;
  static constexpr std::size_t coordinates = 4;
  static constexpr std::size_t angles = 2;
  static constexpr std::size_t constant_count = Inner::constant_count;

  template <class T>
  struct Entry {
    std::array<T, 8> inner;
    std::array<SinCos<T>, 2> trig;
  };

  template <class T>
  static Entry<T> enter(const T* state) {
    Entry<T> entry;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      const SinCos<T>& trig = entry.trig[i] = on_unit_circle(sin_cos(state[2 * i]));
      const T& r = state[4 + 2 * i];
      const T& v = state[5 + 2 * i];
      const T across = r * state[2 * i + 1];
      entry.inner[4 * i] = r * trig.sin;
      entry.inner[4 * i + 1] = v * trig.sin + across * trig.cos;
      entry.inner[4 * i + 2] = -(r * trig.cos);
      entry.inner[4 * i + 3] = across * trig.sin - v * trig.cos;
    }
    return entry;
  }

  /// Brings `state` up to date with its entry, which has moved on by one step.
  template <class T>
  static void leave(const Entry<T>& entry, T* state) {
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      const T& x = entry.inner[4 * i];
      const T& vx = entry.inner[4 * i + 1];
      const T& y = entry.inner[4 * i + 2];
      const T& vy = entry.inner[4 * i + 3];
      const SinCos<T>& trig = entry.trig[i];
      // An added speck would take speed from a bob that stops just short of its joint.
      const T r = root(larger(x * x + y * y, speck<T>()));
      const T inverse = T(1.0) / r;
      state[2 * i] =
          state[2 * i] + angle_of(x * trig.cos + y * trig.sin, x * trig.sin - y * trig.cos, r);
      state[2 * i + 1] = (x * vy - y * vx) * inverse * inverse;
      state[4 + 2 * i] = r;
      state[5 + 2 * i] = (x * vx + y * vy) * inverse;
    }
  }

  static bool is_lossy(const Constants& k) {
    return k[Inner::drag] + k[Inner::friction1] + k[Inner::friction1 + 1] != 0;
  }

  static double energy(const Constants& k, const double* state) {
    double sum = stored_energy(k, state);
    for (std::size_t i = 0; i < 2; ++i)
      sum -= weight(k, i) * state[4 + 2 * i] * std::cos(state[2 * i]);
    return sum;
  }

  static Bounds bounds(const Constants& k, const double* state) {
    const double stored = stored_energy(k, state);
    // Like the constants, these are in units of the upper mass.
    const std::array<double, 2> looseness{1, 1 + k[Inner::mass_ratio]};
    Bounds bounds{.top_speed = std::numeric_limits<double>::infinity(),
                  .flip_energy = -std::numeric_limits<double>::infinity(),
                  .energy_scale = stored};
    double ringing = 0;
    for (std::size_t i = 0; i < 2; ++i) {
      const double sag = std::pow(weight(k, i), 2) / (2 * stiffness(k, i));
      bounds.lowest_energy -= std::abs(weight(k, i)) * length(k, i) + sag;
      bounds.energy_scale += 2 * std::abs(weight(k, i)) * length(k, i);
      bounds.decay_rate +=
          2 * looseness[i] *
          (k[Inner::drag] + 4 * k[Inner::friction1 + i] / std::pow(length(k, i), 2));
      ringing += k[Inner::stiffness1 + i] * looseness[i];
    }
    // The faster of the springs' ringing and the swing of rigid arms with this much energy.
    bounds.pace = std::sqrt(ringing);
    for (std::size_t i = 0; i < 2; ++i) {
      bounds.pace =
          std::max(bounds.pace,
                   std::sqrt(2 * bounds.energy_scale / mass(k, 0) * looseness[i]) / length(k, i));
    }
    return bounds;
  }

 private:
  static double mass(const Constants& k, std::size_t i) {
    return k[Inner::upper_mass] / (i == 0 ? 1 : k[Inner::mass_ratio]);
  }
  static double stiffness(const Constants& k, std::size_t i) {
    return k[Inner::upper_mass] * k[Inner::stiffness1 + i];
  }
  static double length(const Constants& k, std::size_t i) {
    return k[Inner::preload1 + i] / k[Inner::stiffness1 + i];
  }
  /// Of all that hangs from arm i.
  static double weight(const Constants& k, std::size_t i) {
    return k[Inner::gravity] * ((i == 0 ? mass(k, 0) : 0) + mass(k, 1));
  }
  /// In motion and in the springs.
  static double stored_energy(const Constants& k, const double* state) {
    const std::array<double, 8> inner = enter(state).inner;
    glm::dvec2 velocity(0);
    double sum = 0;
    for (std::size_t i = 0; i < 2; ++i) {
      velocity += glm::dvec2(inner[4 * i + 1], inner[4 * i + 3]);
      sum += glm::dot(velocity, velocity) * mass(k, i) +
             stiffness(k, i) * std::pow(state[4 + 2 * i] - length(k, i), 2);
    }
    return sum / 2;
  }
};

struct ElasticPendulum : ModelDefaults {
  using Equations = SpringArms;
  static constexpr std::string_view name = "elastic";
  static constexpr std::string_view summary = "two point masses on springs";
  static constexpr ArmStyle arm_style = ArmStyle::spring;

  enum Index : std::size_t {
    r1 = 4,
    v1,
    r2,
    v2,
    k1,
    k2,
    m1,
    m2,
    l1,
    l2,
    g,
    b,
    friction1,
    friction2
  };
  static constexpr std::array<Variable, 18> variables{{
      common::theta1,
      common::omega1,
      common::theta2,
      common::omega2,
      {"r1", "r₁", "m", Quantity::positive, "l1", 2, "Start length of the upper spring", true},
      {"v1", "v₁", "m/s", Quantity::offset, "0", 20,
       "How fast the upper spring is lengthening at the start"},
      {"r2", "r₂", "m", Quantity::positive, "l2", 2, "Start length of the lower spring", true},
      {"v2", "v₂", "m/s", Quantity::offset, "0", 20,
       "How fast the lower spring is lengthening at the start"},
      {"k1", "k₁", "N/m", Quantity::positive, "100", 200, "Stiffness of the upper spring"},
      {"k2", "k₂", "N/m", Quantity::positive, "100", 200, "Stiffness of the lower spring"},
      common::m1,
      common::m2,
      common::l1,
      common::l2,
      common::g,
      common::b,
      common::friction1,
      common::friction2,
  }};

  template <class T>
  static T derived(std::size_t variable, const T* values) {
    return values[variable == r1 ? l1 : l2];
  }

  template <class T>
  static std::optional<std::array<T, SpringArms::constant_count>> constants(const T* values) {
    using Inner = SpringArms::Inner;
    std::array<T, SpringArms::constant_count> k;
    for (std::size_t i = 0; i < 2; ++i) {
      k[Inner::stiffness1 + i] = values[k1 + i] / values[m1];
      k[Inner::preload1 + i] = k[Inner::stiffness1 + i] * values[l1 + i];
      k[Inner::friction1 + i] = values[friction1 + i] / values[m1];
      k[Inner::least_square1 + i] = values[l1 + i] * values[l1 + i] / 400;
    }
    k[Inner::gravity] = values[g];
    k[Inner::drag] = values[b] / values[m1];
    k[Inner::upper_mass] = values[m1];
    k[Inner::mass_ratio] = values[m1] / values[m2];
    return k;
  }

  static Arms arms(const Values& values, const double* state) {
    return chain_of({{state[r1], state[r1], values[m1]}, {state[r2], state[r2], values[m2]}},
                    state);
  }

  /// What a fall from the start would stretch the springs by, were they to share it out well.
  static double stretch(const Values& values) {
    const Constants k = constants_in_doubles(*constants(values.data()));
    const double give = 1 / values[k1] + 1 / values[k2];
    const double spare =
        SpringArms::energy(k, values.data()) - SpringArms::bounds(k, values.data()).lowest_energy;
    const double sag = std::abs(values[g]) * (values[m1] / values[k1] + values[m2] * give);
    return values[l1] + values[l2] - values[r1] - values[r2] + sag +
           std::sqrt(2 * std::max(0.0, spare) * give);
  }
};

}  // namespace swingmap
