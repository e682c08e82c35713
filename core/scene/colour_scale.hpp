#pragma once

#include "core/scene/look/palette.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The values that the two ends of a palette stand for.
struct ColourScale {
  double low = 0;
  double high = 1;
  bool log = false;

  /// 0 at `low` and 1 at `high`; not clamped.
  [[nodiscard]] double share_of(double value) const;
  bool operator==(const ColourScale&) const = default;
};

/// The scene's palette, or the one that suits its map. Throws InputError for an unknown name.
const Palette& palette_of(const Scene& scene);
/// It depends on the scene alone, never on the values, so that pictures can be compared.
ColourScale colour_scale_of(const Scene& scene);

}  // namespace swingmap
