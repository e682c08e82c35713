#pragma once

#include "core/physics/models/definition.hpp"

namespace swingmap {

/// Two masses on springs, with each bob's x and y from its own joint as the coordinates. Unlike
/// angles and lengths, these stay smooth as a bob passes its joint.
struct SpringArms {
  static constexpr std::size_t coordinates = 4;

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

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    Exprs force;  // Of each arm on its own bob; its joint gets the opposite.
    for (std::size_t i = 0; i < 2; ++i) {
      const Expr& x = at.position(2 * i);
      const Expr& y = at.position(2 * i + 1);
      // The tiny keeps 0/0 from a bob that is exactly at its joint. It is lost in the rounding of
      // anything else, and comes free with the first multiply-add.
      const Expr push = k[preload1 + i] / sqrt(x * x + (y * y + tiny())) - k[stiffness1 + i];
      force.insert(force.end(), {push * x, push * y});
    }
    Expr power = at.lossy ? add_friction(at, force) : 0;
    Exprs acceleration(4);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      Expr upper = force[axis] - force[2 + axis];
      Expr lower = force[2 + axis];
      if (at.lossy) {
        const Expr& speed = at.velocity(axis);
        const Expr lower_speed = speed + at.velocity(2 + axis);
        upper = upper - k[drag] * speed;
        lower = lower - k[drag] * lower_speed;
        power = power - k[drag] * (speed * speed + lower_speed * lower_speed);
      }
      acceleration[axis] = upper;
      acceleration[2 + axis] = k[mass_ratio] * lower - upper;
    }
    // Both bobs fall alike, so the second's offset feels no weight.
    acceleration[1] = acceleration[1] - k[gravity];
    return accelerating(at, acceleration, k[upper_mass] * power);
  }

  /// From the state that users see: θ1, ω1, θ2, ω2, r1, v1, r2, v2.
  static Exprs enter(const Exprs& state) {
    Exprs inner;
    for (std::size_t i = 0; i < 2; ++i) {
      const SinCos<Expr> trig = direction(state[2 * i]);
      const Expr& r = state[4 + 2 * i];
      const Expr& v = state[5 + 2 * i];
      const Expr across = r * state[2 * i + 1];
      inner.insert(inner.end(), {r * trig.sin, v * trig.sin + across * trig.cos, -(r * trig.cos),
                                 across * trig.sin - v * trig.cos});
    }
    return inner;
  }

  static Exprs leave(const Exprs& inner, const Exprs& before) {
    Exprs state = before;
    for (std::size_t i = 0; i < 2; ++i) {
      const Expr& x = inner[4 * i];
      const Expr& vx = inner[4 * i + 1];
      const Expr& y = inner[4 * i + 2];
      const Expr& vy = inner[4 * i + 3];
      const SinCos<Expr> trig = direction(before[2 * i]);
      // An added tiny would take speed from a bob that stops just short of its joint.
      const Expr r = sqrt(max(tiny(), x * x + y * y));
      const Expr inverse = 1 / r;
      state[2 * i] =
          before[2 * i] + angle_of(x * trig.cos + y * trig.sin, x * trig.sin - y * trig.cos, r);
      state[2 * i + 1] = (x * vy - y * vx) * inverse * inverse;
      state[4 + 2 * i] = r;
      state[5 + 2 * i] = (x * vx + y * vy) * inverse;
    }
    return state;
  }

  static bool is_lossy(const Constants& k) {
    return k[drag] + k[friction1] + k[friction1 + 1] != 0;
  }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    using namespace generic;
    T sum = stored_energy(k, state);
    for (std::size_t i = 0; i < 2; ++i)
      sum = sum - weight(k, i) * state[4 + 2 * i] * cos(state[2 * i]);
    return sum;
  }

  static Bounds bounds(const Constants& k, const double* state) {
    const double stored = stored_energy(k, state);
    // Like the constants, these are in units of the upper mass.
    const std::array<double, 2> looseness{1, 1 + k[mass_ratio]};
    Bounds bounds{.top_speed = std::numeric_limits<double>::infinity(),
                  .flip_energy = -std::numeric_limits<double>::infinity(),
                  .energy_scale = stored};
    double ringing = 0;
    for (std::size_t i = 0; i < 2; ++i) {
      const double sag = std::pow(weight(k, i), 2) / (2 * stiffness(k, i));
      bounds.lowest_energy -= std::abs(weight(k, i)) * length(k, i) + sag;
      bounds.energy_scale += 2 * std::abs(weight(k, i)) * length(k, i);
      bounds.decay_rate +=
          2 * looseness[i] * (k[drag] + 4 * k[friction1 + i] / std::pow(length(k, i), 2));
      ringing += k[stiffness1 + i] * looseness[i];
    }
    // The faster of the springs' ringing and the swing of rigid arms with this much energy.
    bounds.frequency = std::sqrt(ringing);
    for (std::size_t i = 0; i < 2; ++i) {
      bounds.frequency =
          std::max(bounds.frequency,
                   std::sqrt(2 * bounds.energy_scale / mass(k, 0) * looseness[i]) / length(k, i));
    }
    return bounds;
  }

 private:
  /// Returns the power.
  static Expr add_friction(const Instant& at, Exprs& force) {
    const Exprs& k = at.constants;
    Exprs inverse;
    Exprs omega;
    for (std::size_t i = 0; i < 2; ++i) {
      const Expr& x = at.position(2 * i);
      const Expr& y = at.position(2 * i + 1);
      inverse.push_back(1 / max(x * x + y * y, k[least_square1 + i]));
      omega.push_back((x * at.velocity(2 * i + 1) - y * at.velocity(2 * i)) * inverse[i]);
    }
    const Expr grip = k[friction1 + 1] * (omega[0] - omega[1]);
    const Exprs torque{-(k[friction1] * omega[0]) - grip, grip};
    for (std::size_t i = 0; i < 2; ++i) {
      force[2 * i] = force[2 * i] - torque[i] * inverse[i] * at.position(2 * i + 1);
      force[2 * i + 1] = force[2 * i + 1] + torque[i] * inverse[i] * at.position(2 * i);
    }
    return torque[0] * omega[0] + torque[1] * omega[1];
  }

  /// Without what rounding adds to its length, which would be fed into a spring at every step.
  static SinCos<Expr> direction(const Expr& angle) {
    const SinCos<Expr> trig = sin_cos(angle);
    const Expr excess = 0.5 * (trig.sin * trig.sin + (trig.cos * trig.cos - 1));
    return {trig.sin - excess * trig.sin, trig.cos - excess * trig.cos};
  }
  template <class K>
  static NumberOf<K> mass(const K& k, std::size_t i) {
    return k[upper_mass] / (i == 0 ? 1 : k[mass_ratio]);
  }
  template <class K>
  static NumberOf<K> stiffness(const K& k, std::size_t i) {
    return k[upper_mass] * k[stiffness1 + i];
  }
  template <class K>
  static NumberOf<K> length(const K& k, std::size_t i) {
    return k[preload1 + i] / k[stiffness1 + i];
  }
  /// Of all that hangs from arm i.
  template <class K>
  static NumberOf<K> weight(const K& k, std::size_t i) {
    return k[gravity] * ((i == 0 ? mass(k, 0) : 0) + mass(k, 1));
  }
  /// In motion and in the springs.
  template <class K, class T>
  static T stored_energy(const K& k, const T* state) {
    generic::Vector<T> velocity;
    T sum = 0;
    for (std::size_t i = 0; i < 2; ++i) {
      const T& angle = state[2 * i];
      velocity = velocity + (swing_velocity(state[4 + 2 * i], angle, state[2 * i + 1]) +
                             state[5 + 2 * i] * pointing(angle));
      const T stretch = state[4 + 2 * i] - length(k, i);
      sum = sum + (dot(velocity, velocity) * mass(k, i) + stiffness(k, i) * (stretch * stretch));
    }
    return sum / 2;
  }
};

struct ElasticPendulum : ModelDefaults {
  using Equations = SpringArms;
  static constexpr std::string_view name = "elastic";
  static constexpr std::string_view title = "Arms of springs";
  static constexpr std::string_view summary = "two point masses on springs";
  static constexpr ArmStyle arm_style = ArmStyle::spring;

  enum Index : std::size_t { r1 = 4, v1, r2, v2, k1, k2, m1, m2, l1, l2, g, b, friction1 };
  static constexpr std::array<Variable, 6> springs{{
      following({"r1", "r₁", "m", Quantity::positive, "l1", 2, "Start length of the upper spring"}),
      {"v1", "v₁", "m/s", Quantity::offset, "0", 20,
       "How fast the upper spring is lengthening at the start"},
      following({"r2", "r₂", "m", Quantity::positive, "l2", 2, "Start length of the lower spring"}),
      {"v2", "v₂", "m/s", Quantity::offset, "0", 20,
       "How fast the lower spring is lengthening at the start"},
      {"k1", "k₁", "N/m", Quantity::positive, "100", 200, "Stiffness of the upper spring"},
      {"k2", "k₂", "N/m", Quantity::positive, "100", 200, "Stiffness of the lower spring"},
  }};
  static constexpr auto variables = end_to_end(common::two_starts, springs, common::two_bobs,
                                               std::array{common::g}, common::losses);

  template <class T>
  static T derived(std::size_t variable, const T* values) {
    return values[variable == r1 ? l1 : l2];
  }

  template <class T>
  static std::optional<std::array<T, SpringArms::constant_count>> constants(const T* values) {
    std::array<T, SpringArms::constant_count> k;
    for (std::size_t i = 0; i < 2; ++i) {
      k[SpringArms::stiffness1 + i] = values[k1 + i] / values[m1];
      k[SpringArms::preload1 + i] = k[SpringArms::stiffness1 + i] * values[l1 + i];
      k[SpringArms::friction1 + i] = values[friction1 + i] / values[m1];
      k[SpringArms::least_square1 + i] = values[l1 + i] * values[l1 + i] / 400;
    }
    k[SpringArms::gravity] = values[g];
    k[SpringArms::drag] = values[b] / values[m1];
    k[SpringArms::upper_mass] = values[m1];
    k[SpringArms::mass_ratio] = values[m1] / values[m2];
    return k;
  }

  template <class T>
  static Links<T> links(const T* values, const T* state) {
    return {{state[r1], state[r1], values[m1]}, {state[r2], state[r2], values[m2]}};
  }

  /// What a fall from the start would stretch the springs by, were they to share it out well.
  static double stretch(const Values& values) {
    const auto own = *constants(values.data());
    const Constants k(own.begin(), own.end());
    const double give = 1 / values[k1] + 1 / values[k2];
    const double spare =
        SpringArms::energy(k, values.data()) - SpringArms::bounds(k, values.data()).lowest_energy;
    const double sag = std::abs(values[g]) * (values[m1] / values[k1] + values[m2] * give);
    return values[l1] + values[l2] - values[r1] - values[r2] + sag +
           std::sqrt(2 * std::max(0.0, spare) * give);
  }
};

}  // namespace swingmap
