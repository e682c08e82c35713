#pragma once

#include "core/physics/models/definition.hpp"

namespace swingmap {

/// Three point masses on massless arms. With aᵢ = lᵢ·θᵢ″, μᵢ the mass from arm i down, and the
/// sines and cosines of θᵢ − θⱼ, arm i obeys
///   Σⱼ μ_max(i,j)·(cosᵢⱼ·aⱼ + sinᵢⱼ·lⱼ·ωⱼ²) + μᵢ·g·sin θᵢ = −lossᵢ.
/// Masses are in units of the last, whose equation then stays sound as it vanishes.
struct ThreeArms {
  static constexpr std::size_t coordinates = 3;

  /// Those that end in 1 are followed by the other arms'.
  enum Constant : std::size_t {
    below1,  ///< μ
    length1 = below1 + 2,
    inverse_length1 = length1 + 3,
    friction1 = inverse_length1 + 3,
    gravity = friction1 + 3,
    drag,
    unit_mass,
    constant_count,
  };

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    const Expr& mu1 = k[below1];
    const Expr& mu2 = k[below1 + 1];
    const SinCos<Expr> d12 = difference(at.trig(0), at.trig(1));
    const SinCos<Expr> d13 = difference(at.trig(0), at.trig(2));
    const SinCos<Expr> d23 = difference(at.trig(1), at.trig(2));
    std::array<Expr, 3> speed;
    std::array<Expr, 3> inward;
    std::array<Expr, 3> fall;
    for (std::size_t i = 0; i < 3; ++i) {
      speed[i] = k[length1 + i] * at.velocity(i);
      inward[i] = speed[i] * at.velocity(i);
      fall[i] = k[gravity] * at.trig(i).sin;
    }
    // What holds each arm back, and for the last, what drives it on.
    Expr against1 = mu1 * fall[0] + mu2 * (d12.sin * inward[1]) + d13.sin * inward[2];
    Expr against2 = mu2 * (fall[1] - d12.sin * inward[0]) + d23.sin * inward[2];
    Expr force3 = d13.sin * inward[0] + d23.sin * inward[1] - fall[2];
    const Expr per_mass = 1 / k[unit_mass];
    against1 = against1 - per_mass * k[inverse_length1] * at.force(0);
    against2 = against2 - per_mass * k[inverse_length1 + 1] * at.force(1);
    force3 = force3 + per_mass * k[inverse_length1 + 2] * at.force(2);
    Expr power;
    if (at.lossy) {
      const Expr grip1 = k[friction1] * at.velocity(0);
      const Expr grip2 = k[friction1 + 1] * (at.velocity(1) - at.velocity(0));
      const Expr grip3 = k[friction1 + 2] * (at.velocity(2) - at.velocity(1));
      const Expr loss1 = k[drag] * (3 * speed[0] + 2 * (d12.cos * speed[1]) + d13.cos * speed[2]) +
                         k[inverse_length1] * (grip1 - grip2);
      const Expr loss2 = k[drag] * (2 * (d12.cos * speed[0] + speed[1]) + d23.cos * speed[2]) +
                         k[inverse_length1 + 1] * (grip2 - grip3);
      const Expr loss3 = k[drag] * (d13.cos * speed[0] + d23.cos * speed[1] + speed[2]) +
                         k[inverse_length1 + 2] * grip3;
      against1 = against1 + loss1;
      against2 = against2 + loss2;
      force3 = force3 - loss3;
      power = -(k[unit_mass] * (loss1 * speed[0] + loss2 * speed[1] + loss3 * speed[2]));
    }
    // Eliminating the last arm leaves two equations, and one division.
    const Expr first = mu1 - d13.cos * d13.cos;
    const Expr second = mu2 - d23.cos * d23.cos;
    const Expr between = mu2 * d12.cos - d13.cos * d23.cos;
    against1 = against1 + d13.cos * force3;
    against2 = against2 + d23.cos * force3;
    const Expr inverse = 1 / (first * second - between * between);
    const Expr a1 = (between * against2 - second * against1) * inverse;
    const Expr a2 = (between * against1 - first * against2) * inverse;
    const Expr a3 = force3 - d13.cos * a1 - d23.cos * a2;
    return accelerating(
        at, {k[inverse_length1] * a1, k[inverse_length1 + 1] * a2, k[inverse_length1 + 2] * a3},
        power);
  }

  static bool is_lossy(const Constants& k) {
    return k[drag] + k[friction1] + k[friction1 + 1] + k[friction1 + 2] != 0;
  }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    using namespace generic;
    T potential = 0;
    for (std::size_t i = 0; i < 3; ++i) potential = potential - weight(k, i) * cos(state[2 * i]);
    return kinetic(k, state) + potential;
  }

  static Bounds bounds(const Constants& k, const double* state) {
    double lift = 0;
    double aligned_speed = 0;
    double most_kinetic = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      lift += 2 * std::abs(weight(k, i));
      aligned_speed += k[length1 + i] * std::abs(state[2 * i + 1]);
      most_kinetic += mass(k, i) * aligned_speed * aligned_speed / 2;
    }
    Bounds bounds{.lowest_energy = -lift / 2,
                  .flip_energy = std::numeric_limits<double>::infinity(),
                  .energy_scale = lift + kinetic(k, state)};
    for (std::size_t i = 0; i < 3; ++i) {
      // An arm turns as fast as its two ends can move apart.
      const auto looseness = [&](double own_mass) {
        return (1 / own_mass + (i > 0 ? 1 / mass(k, i - 1) : 0)) / std::pow(k[length1 + i], 2);
      };
      // A feather at the very end could take all the energy, but never does.
      const double likely_mass = std::max(mass(k, i), i == 2 ? mass(k, 1) / 4 : 0);
      const double damping = k[drag] * std::pow(k[length1 + i], 2) + k[friction1 + i];
      const double energy = 2 * (lift + most_kinetic);
      bounds.top_speed = std::max(bounds.top_speed, std::sqrt(energy * looseness(mass(k, i))));
      bounds.looseness = std::max(bounds.looseness, looseness(mass(k, i)));
      bounds.frequency = std::max(bounds.frequency, std::sqrt(energy * looseness(likely_mass)));
      bounds.decay_rate += 4 * k[unit_mass] * damping * looseness(mass(k, i));
      bounds.flip_energy =
          std::min(bounds.flip_energy, weight(k, i) + std::abs(weight(k, i)) - lift / 2);
    }
    return bounds;
  }

 private:
  template <class K>
  static NumberOf<K> below(const K& k, std::size_t i) {
    return k[unit_mass] * (i < 2 ? k[below1 + i] : (i == 2 ? 1 : 0));
  }
  template <class K>
  static NumberOf<K> mass(const K& k, std::size_t i) {
    return below(k, i) - below(k, i + 1);
  }
  template <class K>
  static NumberOf<K> weight(const K& k, std::size_t i) {
    return below(k, i) * k[gravity] * k[length1 + i];
  }
  template <class K, class T>
  static T kinetic(const K& k, const T* state) {
    generic::Vector<T> velocity;
    T sum = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      velocity = velocity + swing_velocity(k[length1 + i], state[2 * i], state[2 * i + 1]);
      sum = sum + mass(k, i) * dot(velocity, velocity) / 2;
    }
    return sum;
  }
};

struct TriplePendulum : ModelDefaults {
  using Equations = ThreeArms;
  static constexpr std::string_view name = "triple";
  static constexpr std::string_view title = "Triple pendulum";
  static constexpr std::string_view summary = "three point masses on massless arms";

  enum Index : std::size_t { m1 = 6, m2, m3, l1, l2, l3, g, b, friction1 };
  static constexpr std::array<Variable, 17> variables{{
      common::theta1,
      common::omega1,
      common::theta2,
      common::omega2,
      {"theta3", "θ₃", "rad", Quantity::angle, "0", two_pi,
       "Start angle of the third arm, anticlockwise from hanging down"},
      {"omega3", "ω₃", "rad/s", Quantity::speed, "0", 20, "Start speed of the third arm"},
      common::m1,
      common::m2,
      {"m3", "m₃", "kg", Quantity::positive, "1", 2, "Third mass"},
      common::l1,
      common::l2,
      {"l3", "l₃", "m", Quantity::positive, "1", 2, "Length of the third arm"},
      common::g,
      common::b,
      common::friction1,
      common::friction2,
      {"friction3", "friction₃", "N·m·s", Quantity::non_negative, "0", 1,
       "Torque at the last joint against its arms' relative speed", Bearing::decay},
  }};

  template <class T>
  static std::optional<std::array<T, ThreeArms::constant_count>> constants(const T* values) {
    std::array<T, ThreeArms::constant_count> k;
    k[ThreeArms::below1 + 1] = values[m2] / values[m3] + 1;
    k[ThreeArms::below1] = values[m1] / values[m3] + k[ThreeArms::below1 + 1];
    for (std::size_t i = 0; i < 3; ++i) {
      k[ThreeArms::length1 + i] = values[l1 + i];
      k[ThreeArms::inverse_length1 + i] = 1 / values[l1 + i];
      k[ThreeArms::friction1 + i] = values[friction1 + i] / values[m3];
    }
    k[ThreeArms::gravity] = values[g];
    k[ThreeArms::drag] = values[b] / values[m3];
    k[ThreeArms::unit_mass] = values[m3];
    return k;
  }
};

}  // namespace swingmap
