#pragma once

#include "core/base/progress.hpp"
#include "core/compute/instruments/batch_stepper.hpp"
#include "core/physics/systems/level.hpp"

namespace swingmap {

/// When the points of a section are taken, unless that is at a start's period.
struct Crossing {
  std::size_t variable = 0;
  double value = 0;
  /// If there is one, crossings either way count, provided that this speed is the larger one for
  /// the energy. Otherwise only rising ones do.
  std::optional<std::size_t> slice_speed = {};
  double way = 1;                             ///< −1 if falling ones count instead.
  std::shared_ptr<const Level> formula = {};  ///< What passes 0, in place of the variable.
};

struct SectionStart {
  Values values;
  double period = 0;  ///< Seconds between samples, if there is no crossing.
  double time = 0;    ///< At which it has those values.
};

struct SectionQuestion {
  ModelRef model;
  std::optional<Crossing> crossing;
  double from = 0;  ///< Earlier points are left out.
  double to = 0;
  Stepping stepping;
  std::size_t most_points = std::numeric_limits<std::size_t>::max();  ///< Then a start's run ends.
};

/// What one start gives.
struct SectionTrail {
  std::vector<double> points;  ///< For each, the time and then the state, with angles in ±π.
  State last;                  ///< Empty if it can't exist, or has blown up or been given up on.
  std::int64_t attempts = 0;
};

/// Follows the starts on the CPU's vectors and cores. Each one's result depends on it alone.
std::vector<SectionTrail> take_section(const SectionQuestion& question,
                                       std::span<const SectionStart> starts,
                                       const Progress& progress = ignore_progress);

}  // namespace swingmap
