#pragma once

#include "core/physics/models/definition.hpp"

namespace swingmap {

/// Two rigid arms in a plane, hinged end to end. With Δ = θ1 − θ2 the Lagrangian is
///   scale · (½·inertia1·ω1² + ½·inertia2·ω2² + ω1·ω2·cos Δ + weight1·cos θ1 + weight2·cos θ2).
/// Dividing through by the coupling, `scale`, saves multiplications at every stage.
struct TwoArms {
  static constexpr std::size_t coordinates = 2;

  enum Constant : std::size_t {
    inertia1,
    inertia2,
    inertia_product,
    weight1,
    weight2,
    scale,
    drag1,         ///< Torque on arm 1 against ω1.
    drag2,         ///< Torque on arm 2 against ω2.
    drag_between,  ///< Torque on each arm against the other's ω·cos Δ.
    grip_between,  ///< Torque on each arm along the other's ω.
    constant_count,
  };

  template <class T>
  struct Body {
    T mass;
    T length;
    T centre;    ///< Joint to centre of mass.
    T inertia;   ///< About the centre of mass.
    T friction;  ///< At its joint.
  };

  template <class T>
  static Body<T> bob(const T& mass, const T& length, const T& friction) {
    return {mass, length, length, T(0), friction};
  }

  /// Empty if the arms could move with no kinetic energy, which leaves their motion undetermined.
  template <class T>
  static std::optional<std::array<T, constant_count>> constants(const Body<T>& upper,
                                                                const Body<T>& lower, const T& g,
                                                                const T& drag) {
    using std::abs, std::sqrt;
    const T reach = upper.length * upper.length;
    const T first = upper.inertia + upper.mass * upper.centre * upper.centre + lower.mass * reach;
    const T second = lower.inertia + lower.mass * lower.centre * lower.centre;
    T coupling = lower.mass * upper.length * lower.centre;
    // An arm hinged at its centre of mass has no coupling; one below rounding stands in for that.
    const T rounding =
        std::is_same_v<T, double> || std::is_same_v<T, Expr> ? T(1e-15) : T(1e-200) * 1e-200;
    const T faintest = rounding * sqrt(first * second);
    if constexpr (std::is_same_v<T, Expr>) {
      coupling = if_positive(faintest - abs(coupling), faintest, coupling);
    } else {
      if (!(first * second > coupling * coupling)) return std::nullopt;
      if (abs(coupling) < faintest) coupling = faintest;
    }

    std::array<T, constant_count> k;
    k[inertia1] = first / coupling;
    k[inertia2] = second / coupling;
    k[inertia_product] = k[inertia1] * k[inertia2];
    k[weight1] = g * (upper.mass * upper.centre + lower.mass * upper.length) / coupling;
    k[weight2] = g * lower.mass * lower.centre / coupling;
    k[scale] = coupling;
    k[drag1] =
        (drag * (upper.centre * upper.centre + reach) + upper.friction + lower.friction) / coupling;
    k[drag2] = (drag * lower.centre * lower.centre + lower.friction) / coupling;
    k[drag_between] = drag * upper.length * lower.centre / coupling;
    k[grip_between] = lower.friction / coupling;
    return k;
  }

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    return held_back(at, k[weight1] * at.trig(0).sin, k[weight2] * at.trig(1).sin);
  }

  /// The rates under any clockwise torques, in units of the scale. More constants may follow.
  static Rates held_back(const Instant& at, const Expr& hold1, const Expr& hold2) {
    const Exprs& k = at.constants;
    const Expr& omega1 = at.velocity(0);
    const Expr& omega2 = at.velocity(1);
    const auto [sin_delta, cos_delta] = difference(at.trig(0), at.trig(1));
    // The torque on arm 1 is kept negated, which spares a change of sign.
    Expr against1 = omega2 * omega2 * sin_delta + hold1;
    Expr torque2 = omega1 * omega1 * sin_delta - hold2;
    const Expr per_scale = 1 / k[scale];
    against1 = against1 - per_scale * at.force(0);
    torque2 = torque2 + per_scale * at.force(1);
    Expr power;
    if (at.lossy) {
      const Expr between = k[grip_between] - k[drag_between] * cos_delta;
      const Expr loss1 = k[drag1] * omega1 - between * omega2;
      const Expr loss2 = k[drag2] * omega2 - between * omega1;
      against1 = against1 + loss1;
      torque2 = torque2 - loss2;
      power = -(k[scale] * (loss1 * omega1 + loss2 * omega2));
    }
    const Expr inverse = 1 / (k[inertia_product] - cos_delta * cos_delta);
    return accelerating(at,
                        {-((k[inertia2] * against1 + cos_delta * torque2) * inverse),
                         (k[inertia1] * torque2 + cos_delta * against1) * inverse},
                        power);
  }

  static bool is_lossy(const Constants& k) { return k[drag1] != 0 || k[drag2] != 0; }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    using namespace generic;
    const T potential = -(k[weight1] * cos(state[0]) + k[weight2] * cos(state[2]));
    return kinetic(k, state, cos(state[0] - state[2])) + k[scale] * potential;
  }

  static Bounds bounds(const Constants& k, const double* state) {
    const double lift1 = 2 * std::abs(k[scale] * k[weight1]);
    const double lift2 = 2 * std::abs(k[scale] * k[weight2]);
    // One arm stands at the top while the other lies as low as it can.
    const double flip1 = k[scale] * k[weight1] - lift2 / 2;
    const double flip2 = k[scale] * k[weight2] - lift1 / 2;
    Bounds bounds = bounds_with_lift(k, state, lift1 + lift2);
    bounds.lowest_energy = -(lift1 + lift2) / 2;
    bounds.flip_energy = std::min(flip1, flip2);
    return bounds;
  }

  /// Those that follow from the range of the potential energy alone.
  static Bounds bounds_with_lift(const Constants& k, const double* state, double lift) {
    const double most_kinetic = lift + std::max(kinetic(k, state, 1), kinetic(k, state, -1));
    // The largest diagonal entry that the inverse of the mass matrix reaches.
    const double looseness = std::max(std::abs(k[inertia1]), std::abs(k[inertia2])) /
                             ((k[inertia_product] - 1) * std::abs(k[scale]));
    const double top_speed = std::sqrt(2 * most_kinetic * looseness);
    return {.top_speed = top_speed,
            .frequency = top_speed,
            .decay_rate = 2 * looseness * k[scale] * (k[drag1] + k[drag2]),
            .energy_scale = lift + kinetic(k, state, portable::cos(state[0] - state[2])),
            .looseness = looseness};
  }

 private:
  template <class K, class T>
  static T kinetic(const K& k, const T* state, const NumberOf<K>& cos_delta) {
    const T& omega1 = state[1];
    const T& omega2 = state[3];
    return k[scale] * ((k[inertia1] * omega1 * omega1 + k[inertia2] * omega2 * omega2) / 2 +
                       omega1 * omega2 * cos_delta);
  }
};

/// Point masses on massless arms.
struct DoublePendulum : ModelDefaults {
  using Equations = TwoArms;
  static constexpr std::string_view name = "double";
  static constexpr std::string_view title = "Double pendulum";
  static constexpr std::string_view summary = "two point masses on massless arms";

  enum Index : std::size_t { m1 = 4, m2, l1, l2, g, b, friction1, friction2 };
  static constexpr auto variables =
      end_to_end(common::two_starts, common::two_bobs, std::array{common::g}, common::losses);

  template <class T>
  static auto constants(const T* values) {
    return TwoArms::constants(TwoArms::bob(values[m1], values[l1], values[friction1]),
                              TwoArms::bob(values[m2], values[l2], values[friction2]), values[g],
                              values[b]);
  }
};

/// Rigid arms, by default uniform rods.
struct CompoundPendulum : DoublePendulum {
  static constexpr std::string_view name = "compound";
  static constexpr std::string_view title = "Two rigid rods";
  static constexpr std::string_view summary = "two rigid arms, by default uniform rods";
  static constexpr ArmStyle arm_style = ArmStyle::rod;

  enum Index : std::size_t { c1 = DoublePendulum::variables.size(), c2, i1, i2 };
  static constexpr std::array rods{
      following({"c1", "c₁", "m", Quantity::any, "l1/2", 1, "Pivot to the upper centre of mass"}),
      following({"c2", "c₂", "m", Quantity::any, "l2/2", 1, "Elbow to the lower centre of mass"}),
      following({"i1", "i₁", "kg·m²", Quantity::non_negative, "m1·l1²/12", 0.2,
                 "Inertia of the upper arm about its centre of mass"}),
      following({"i2", "i₂", "kg·m²", Quantity::non_negative, "m2·l2²/12", 0.2,
                 "Inertia of the lower arm about its centre of mass"})};
  static constexpr auto variables = end_to_end(DoublePendulum::variables, rods);

  template <class T>
  static T derived(std::size_t variable, const T* values) {
    const std::size_t arm = (variable - c1) % 2;
    const T& length = values[l1 + arm];
    if (variable < i1) return length / 2;
    return values[m1 + arm] * length * length / 12;
  }

  template <class T>
  static auto constants(const T* values) {
    return TwoArms::constants<T>(
        {values[m1], values[l1], values[c1], values[i1], values[friction1]},
        {values[m2], values[l2], values[c2], values[i2], values[friction2]}, values[g], values[b]);
  }

  template <class T>
  static Links<T> links(const T* values, const T* /*state*/) {
    return {{values[l1], values[c1], values[m1]}, {values[l2], values[c2], values[m2]}};
  }
};

}  // namespace swingmap
