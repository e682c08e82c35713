#pragma once

#include "core/physics/models/double_pendulum.hpp"

namespace swingmap {

/// Two arms whose end masses are drawn toward a point, in place of any weight.
struct PulledArms {
  static constexpr std::size_t coordinates = 2;

  /// These follow those of TwoArms. Each that ends in 1 is followed by the other arm's.
  enum Constant : std::size_t {
    length1 = TwoArms::constant_count,
    pull1 = length1 + 2,  ///< m·gm, over TwoArms' scale.
    source_x = pull1 + 2,
    source_y,
    softening_square,
    gm,
    constant_count,
  };

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    const SinCos<Expr> one = at.trig(0);
    const SinCos<Expr> two = at.trig(1);
    // From each mass to the source.
    const Expr x1 = k[source_x] - k[length1] * one.sin;
    const Expr y1 = k[source_y] + k[length1] * one.cos;
    const Expr x2 = x1 - k[length1 + 1] * two.sin;
    const Expr y2 = y1 + k[length1 + 1] * two.cos;
    const auto strength = [&](const Expr& pull, const Expr& x, const Expr& y) {
      const Expr square = k[softening_square] + x * x + y * y;
      return pull / (square * sqrt(square));
    };
    const Expr strength1 = strength(k[pull1], x1, y1);
    const Expr strength2 = strength(k[pull1 + 1], x2, y2);
    const Expr fx = strength2 * x2;
    const Expr fy = strength2 * y2;
    const Expr along1 = (strength1 * x1 + fx) * one.cos + (strength1 * y1 + fy) * one.sin;
    const Expr along2 = fx * two.cos + fy * two.sin;
    return TwoArms::held_back(at, -(k[length1] * along1), -(k[length1 + 1] * along2));
  }

  static bool is_lossy(const Constants& k) { return TwoArms::is_lossy(k); }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    using namespace generic;
    Vector<T> joint;
    T sum = TwoArms::energy(k, state);
    for (std::size_t i = 0; i < 2; ++i) {
      joint = joint + k[length1 + i] * pointing(state[2 * i]);
      const Vector<T> apart = Vector<T>{k[source_x], k[source_y]} - joint;
      sum = sum + potential(k, i, sqrt(dot(apart, apart)));
    }
    return sum;
  }

  static Bounds bounds(const Constants& k, const double* state) {
    const double distance = glm::length(glm::dvec2(k[source_x], k[source_y]));
    const double reach = k[length1] + k[length1 + 1];
    // Only a direct hit on a sharp source goes nearer than this, and no fixed step follows that.
    const double grazing = std::sqrt(std::max(0.0, std::pow(reach / 50, 2) - k[softening_square]));
    const auto lift = [&](double least_gap) {
      double sum = 0;
      for (std::size_t i = 0; i < 2; ++i) {
        const double out = i == 0 ? k[length1] : reach;
        sum += std::abs(potential(k, i, distance + out) -
                        potential(k, i, std::max(least_gap, distance - out)));
      }
      return sum;
    };
    Bounds bounds = TwoArms::bounds_with_lift(k, state, lift(grazing));
    bounds.top_speed = TwoArms::bounds_with_lift(k, state, lift(0)).top_speed;
    // The frequency at the bottom of the well.
    const double gap = std::max(grazing, distance - reach);
    bounds.frequency = std::max(bounds.frequency,
                                std::sqrt(k[gm] / std::pow(gap * gap + k[softening_square], 1.5)));
    bounds.lowest_energy =
        potential(k, 0, distance + k[length1]) + potential(k, 1, distance + reach) - lift(grazing);
    bounds.flip_energy = -std::numeric_limits<double>::infinity();
    return bounds;
  }

 private:
  template <class K, class T>
  static T potential(const K& k, std::size_t mass, const T& distance) {
    using namespace generic;
    return -k[TwoArms::scale] * k[pull1 + mass] / sqrt(distance * distance + k[softening_square]);
  }
};

struct SpacePendulum : ModelDefaults {
  using Equations = PulledArms;
  static constexpr std::string_view name = "space";
  static constexpr std::string_view title = "Pulled by the cursor";
  static constexpr std::string_view summary =
      "a double pendulum pulled toward a point, such as the cursor";
  static constexpr bool symmetric = false;

  enum Source : std::size_t { gm = 4, softening, source_x, source_y, pivot_x, pivot_y };
  static constexpr std::array<Variable, 6> pull{{
      {"gm", "strength", "m³/s²", Quantity::non_negative, "40", 200, "The source's strength, G·M"},
      {"softening", "softening", "m", Quantity::non_negative, "0.5", 3,
       "Within about this distance of the source, its pull fades"},
      {"source_x", "source x", "m", Quantity::offset, "0", 12, "The source's place, to the right"},
      {"source_y", "source y", "m", Quantity::offset, "-3", 12, "The source's place, upward"},
      {"pivot_x", "pivot x", "m", Quantity::offset, "0", 12, "The pivot's place, to the right"},
      {"pivot_y", "pivot y", "m", Quantity::offset, "0", 12, "The pivot's place, upward"},
  }};
  enum Index : std::size_t { m1 = pivot_y + 1, m2, l1, l2, b, friction1, friction2 };
  static constexpr auto variables =
      end_to_end(common::two_starts, pull, common::two_bobs, common::losses);

  template <class T>
  static std::optional<std::array<T, PulledArms::constant_count>> constants(const T* values) {
    const auto arms = TwoArms::constants(TwoArms::bob(values[m1], values[l1], values[friction1]),
                                         TwoArms::bob(values[m2], values[l2], values[friction2]),
                                         T(0), values[b]);
    if (!arms) return std::nullopt;
    std::array<T, PulledArms::constant_count> k;
    std::copy(arms->begin(), arms->end(), k.begin());
    for (std::size_t i = 0; i < 2; ++i) {
      k[PulledArms::length1 + i] = values[l1 + i];
      k[PulledArms::pull1 + i] = values[m1 + i] * values[gm] / k[TwoArms::scale];
      k[PulledArms::source_x + i] = values[source_x + i] - values[pivot_x + i];
    }
    k[PulledArms::softening_square] = values[softening] * values[softening];
    k[PulledArms::gm] = values[gm];
    return k;
  }

  static std::optional<glm::dvec2> source(const Values& values) {
    return glm::dvec2(values[source_x] - values[pivot_x], values[source_y] - values[pivot_y]);
  }

  /// With the pull at the pivot, or a softening or an arm's length away if that is further, for g.
  static double natural_time(const Values& values) {
    const double distance = std::max({glm::length(*source(values)), values[softening], values[l1]});
    return distance * std::sqrt(values[l1] / values[gm]);
  }
};

}  // namespace swingmap
