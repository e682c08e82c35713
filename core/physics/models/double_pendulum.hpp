#pragma once

#include "core/physics/models/two_arms.hpp"

namespace swingmap {

/// Instant masses on massless arms.
struct DoublePendulum : ModelDefaults {
  using Equations = TwoArms;
  static constexpr std::string_view name = "double";
  static constexpr std::string_view title = "Double pendulum";
  static constexpr std::string_view summary = "two point masses on massless arms";

  enum Index : std::size_t { m1 = 4, m2, l1, l2, g, b, friction1, friction2 };
  static constexpr std::array variables{common::theta1, common::omega1,    common::theta2,
                                        common::omega2, common::m1,        common::m2,
                                        common::l1,     common::l2,        common::g,
                                        common::b,      common::friction1, common::friction2};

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

  template <class T>
  static Links<T> links(const T* values, const T* /*state*/) {
    return {{values[l1], values[l1], values[m1]}, {values[l2], values[l2], values[m2]}};
  }
};

}  // namespace swingmap
