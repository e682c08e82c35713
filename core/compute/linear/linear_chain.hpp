#pragma once

#include <complex>

#include "core/plan/plan.hpp"

namespace swingmap {

/// A chain's equations, read off from its own forces, with any buffers taken as touching.
struct LinearChain {
  /// Throws InputError for any other model.
  explicit LinearChain(Scene scene);

  /// The links are per unit of that mass, toward Side::west and Side::east.
  struct Row {
    double mass = 0;
    std::array<double, 2> stiffness{};
    std::array<double, 2> damping{};
    double drag = 0;     ///< To the ground.
    double falling = 0;  ///< Its acceleration with every spring at its natural length.
  };
  std::vector<Row> rows;
  bool is_ring = false;

  /// Each mass's steady amplitude, in metres, under the scene's force and moving base at `hertz`;
  /// or if it has neither, under 1 N on its driven mass.
  [[nodiscard]] std::vector<double> response_at(double hertz) const;
  /// The frequency up to which a response is worth plotting.
  [[nodiscard]] double top_frequency() const;

 private:
  using Complex = std::complex<double>;

  /// Of the first `count` masses, between neighbours that move with the given amplitudes.
  [[nodiscard]] std::vector<Complex> amplitudes(double omega, std::size_t count, double force,
                                                double west, double east) const;
  [[nodiscard]] Complex link(std::size_t i, std::size_t side, double omega) const {
    return {rows[i].stiffness.at(side), omega * rows[i].damping.at(side)};
  }

  std::size_t driven_ = 0;
  double force_ = 0;  ///< Per unit of the driven mass.
  double base_ = 0;
};

}  // namespace swingmap
