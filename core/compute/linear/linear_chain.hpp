#pragma once

#include <complex>

#include "core/scene/plan.hpp"

namespace swingmap {

/// A chain's equations, read off from its own forces, with any buffers taken as touching.
struct LinearChain {
  /// Throws InputError for any other model.
  explicit LinearChain(Scene scene);

  /// Each is per unit of that mass, against the mass before, itself, and the mass after.
  struct Row {
    std::array<double, 3> stiffness{};
    std::array<double, 3> damping{};
    double falling = 0;  ///< Its acceleration with every spring at its natural length.
  };
  std::vector<Row> rows;

  /// Each mass's steady amplitude, in metres, under the scene's force and moving base at `hertz`;
  /// or if it has neither, under 1 N on its driven mass.
  [[nodiscard]] std::vector<double> response_at(double hertz) const;
  /// The frequency up to which a response is worth plotting.
  [[nodiscard]] double top_frequency() const;

 private:
  std::size_t driven_ = 0;
  double force_ = 0;  ///< Per unit of the driven mass.
  double base_ = 0;
};

}  // namespace swingmap
