#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.hpp"

namespace swingmap {

struct Mode {
  double frequency = 0;         ///< Hz
  std::vector<double> shape;    ///< Its largest part is +1.
  double damped_frequency = 0;  ///< Hz; 0 if it is damped critically or more.
  double damping_ratio = 0;
};

/// Small vibrations about the rest position.
struct Modes {
  std::vector<std::string> names;  ///< Of the coordinates.
  std::vector<double> rest;
  std::vector<Mode> modes;  ///< Slowest first.
  bool is_damped = false;   ///< Otherwise they have only their undamped frequencies.

  /// Start values that play one of them, with its largest part this size.
  [[nodiscard]] Assignments start_of(std::size_t mode, double size) const;
};

/// Of a chain or mesh, or of the pendulum at the scene's centre. Throws InputError for a whole
/// field, or if there is no stable rest.
Modes modes_of(const Scene& scene);

}  // namespace swingmap
