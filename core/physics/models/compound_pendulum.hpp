#pragma once

#include <algorithm>

#include "core/physics/models/double_pendulum.hpp"

namespace swingmap {

/// Rigid arms, by default uniform rods.
struct CompoundPendulum : DoublePendulum {
  using Base = DoublePendulum;
  static constexpr std::string_view name = "compound";
  static constexpr std::string_view title = "Two rigid rods";
  static constexpr std::string_view summary = "two rigid arms, by default uniform rods";
  static constexpr ArmStyle arm_style = ArmStyle::rod;

  enum Index : std::size_t { c1 = Base::variables.size(), c2, i1, i2 };
  static constexpr auto variables = [] {
    std::array<Variable, i2 + 1> all{};
    std::copy(Base::variables.begin(), Base::variables.end(), all.begin());
    all[c1] = {"c1", "c₁", "m", Quantity::any, "l1/2", 1, "Pivot to the upper centre of mass",
               true};
    all[c2] = {"c2", "c₂", "m", Quantity::any, "l2/2", 1, "Elbow to the lower centre of mass",
               true};
    all[i1] = {"i1",
               "i₁",
               "kg·m²",
               Quantity::non_negative,
               "m1·l1²/12",
               0.2,
               "Inertia of the upper arm about its centre of mass",
               true};
    all[i2] = {"i2",
               "i₂",
               "kg·m²",
               Quantity::non_negative,
               "m2·l2²/12",
               0.2,
               "Inertia of the lower arm about its centre of mass",
               true};
    return all;
  }();

  template <class T>
  static T derived(std::size_t variable, const T* values) {
    const std::size_t arm = (variable - c1) % 2;
    const T& length = values[Base::l1 + arm];
    if (variable < i1) return length / 2;
    return values[Base::m1 + arm] * length * length / 12;
  }

  template <class T>
  static std::array<TwoArms::Body<T>, 2> bodies(const T* values) {
    auto both = Base::bodies(values);
    for (std::size_t arm = 0; arm < both.size(); ++arm) {
      both[arm].centre = values[c1 + arm];
      both[arm].inertia = values[i1 + arm];
    }
    return both;
  }

  template <class T>
  static auto constants(const T* values) {
    const auto both = bodies(values);
    return TwoArms::constants(both[0], both[1], values[Base::g], values[Base::b]);
  }

  template <class T>
  static Links<T> links(const T* values, const T* /*state*/) {
    return {{values[l1], values[c1], values[m1]}, {values[l2], values[c2], values[m2]}};
  }
};

}  // namespace swingmap
