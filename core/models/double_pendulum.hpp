#pragma once

#include "core/models/two_arms.hpp"

namespace swingmap {

/// Point masses on massless arms.
struct DoublePendulum {
  using Equations = TwoArms;
  static constexpr std::string_view name = "double";
  static constexpr std::string_view summary = "two point masses on massless arms";
  static constexpr bool rigid_arms = false;

  enum Index : std::size_t { m1 = 4, m2, l1, l2, g, b, friction1, friction2 };
  static constexpr std::array<Variable, 12> variables{{
      {"theta1", "θ₁", "rad", Quantity::angle, "0", two_pi,
       "Start angle of the upper arm, anticlockwise from hanging down"},
      {"omega1", "ω₁", "rad/s", Quantity::speed, "0", 20, "Start speed of the upper arm"},
      {"theta2", "θ₂", "rad", Quantity::angle, "0", two_pi,
       "Start angle of the lower arm, anticlockwise from hanging down"},
      {"omega2", "ω₂", "rad/s", Quantity::speed, "0", 20, "Start speed of the lower arm"},
      {"m1", "m₁", "kg", Quantity::positive, "1", 2, "Upper mass"},
      {"m2", "m₂", "kg", Quantity::positive, "1", 2, "Lower mass"},
      {"l1", "l₁", "m", Quantity::positive, "1", 2, "Length of the upper arm"},
      {"l2", "l₂", "m", Quantity::positive, "1", 2, "Length of the lower arm"},
      {"g", "g", "m/s²", Quantity::any, "9.81", 20, "Gravity"},
      {"b", "b", "kg/s", Quantity::non_negative, "0", 1, "Drag: a force −b·v on each mass"},
      {"friction1", "friction₁", "N·m·s", Quantity::non_negative, "0", 1,
       "Torque at the pivot against the upper arm's speed"},
      {"friction2", "friction₂", "N·m·s", Quantity::non_negative, "0", 1,
       "Torque at the elbow against the arms' relative speed"},
  }};

  template <class T>
  static std::array<TwoArms::Body<T>, 2> bodies(const T* values) {
    return {{{values[m1], values[l1], values[l1], T(0), values[friction1]},
             {values[m2], values[l2], values[l2], T(0), values[friction2]}}};
  }

  template <class T>
  static auto constants(const T* values) {
    const auto both = bodies(values);
    return TwoArms::constants(both[0], both[1], values[g], values[b]);
  }
};

}  // namespace swingmap
