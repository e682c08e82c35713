#pragma once

#include "core/plan/domains/domain.hpp"
#include "core/plan/stepping/examiner.hpp"

namespace swingmap {

/// In short runs. From here on, slow drift wears away the shores of islands.
inline constexpr double long_run = 5;

/// Follows a scene's pendulums to a time, to see whether their drift would show.
class Watch {
 public:
  /// It follows them for some tens of thousands of `step`.
  Watch(const Scene& scene, const View& view, const StepDemands& demands, const Number& step,
        double time, Precision precision);

  /// A stepping passes this if it drifts far too little to show.
  Examiner examiner;

  [[nodiscard]] bool minds(const Stepping& stepping) const {
    return examiner.worst(stepping).drift >= noticed_;
  }

 private:
  double noticed_;
};

}  // namespace swingmap
