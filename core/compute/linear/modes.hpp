#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.hpp"

namespace swingmap {

struct Mode {
  double frequency = 0;       ///< Hz
  std::vector<double> shape;  ///< Its largest part is +1.
};

/// Small undamped vibrations about the rest position.
struct Modes {
  std::vector<std::string> names;  ///< Of the coordinates.
  std::vector<double> rest;
  std::vector<Mode> modes;  ///< Slowest first.

  /// Start values that play one of them, with its largest part this size.
  [[nodiscard]] Assignments start_of(std::size_t mode, double size) const;
};

/// Of a chain or mesh, or of the pendulum at the scene's centre. Throws InputError for a whole
/// field, or if there is no stable rest.
Modes modes_of(const Scene& scene);

}  // namespace swingmap
