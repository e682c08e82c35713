#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "core/base/angles.hpp"
#include "core/base/field.hpp"
#include "core/graph/portable.hpp"

namespace swingmap {

class Mesh;

struct Side {
  static constexpr std::size_t west = 0;
  static constexpr std::size_t east = 1;
  static constexpr std::size_t north = 2;
  static constexpr std::size_t south = 3;
  static constexpr std::size_t count = 4;
  static constexpr std::array<Cell, count> offsets{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
};

/// A site's constants end with the stiffness on each side, and then the west and east dampers.
/// Beyond a fixed edge lies a neighbour at rest at 0; a free edge has no spring.
inline constexpr std::size_t bond_count = Side::count + 2;

/// The numbers that differ from one RK4 stage to the next.
template <class T>
struct StageOfStep {
  T weight;   ///< Seconds of this stage's slope in the step's end.
  T reach;    ///< The same in the next stage's state.
  T is_last;  ///< 1 or 0.
  SinCos<T> drive;
};

/// What an engine needs to know of a coupled field besides its sites.
struct Coupling {
  static constexpr int stages = 4;

  Size size;
  bool periodic = false;
  double drive_omega = 0;
  double drive_ramp = 0;  ///< Seconds over which the drive comes on.
  /// If there is one, it joins the sites, in place of their four sides.
  std::shared_ptr<const Mesh> mesh = nullptr;

  [[nodiscard]] SinCos<double> drive_at(double time) const {
    const double strength =
        time < drive_ramp ? std::pow(portable::sin(pi / 2 * time / drive_ramp), 2) : 1;
    return {strength * portable::sin(drive_omega * time),
            strength * portable::cos(drive_omega * time)};
  }

  /// Stage `index` of classical RK4, in a step of `h` from `time`.
  [[nodiscard]] StageOfStep<double> stage(int index, double time, double h) const {
    constexpr std::array<double, stages + 1> nodes{0, 0.5, 0.5, 1, 0};
    const bool is_last = index == stages - 1;
    return {h / (index == 0 || is_last ? 6 : 3), h * nodes.at(index + 1), is_last ? 1.0 : 0.0,
            drive_at(time + h * nodes.at(index))};
  }

  /// The site on one side of another; outside the field if there is none.
  [[nodiscard]] Cell neighbour_of(Cell cell, std::size_t side) const {
    const Cell next{cell.column + Side::offsets.at(side).column,
                    cell.row + Side::offsets.at(side).row};
    if (!periodic) return next;
    return {(next.column + size.columns) % size.columns, (next.row + size.rows) % size.rows};
  }
};

/// Whole steps of `dt` from t = 0, and then `count` of `h`.
struct Steps {
  std::int64_t taken = 0;
  double dt = 0;
  double h = 0;
  int count = 0;
  double tolerance = 0;  ///< For the adaptive method.

  [[nodiscard]] double time_of(int step) const { return static_cast<double>(taken + step) * dt; }
};

}  // namespace swingmap
