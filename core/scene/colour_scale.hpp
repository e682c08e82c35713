#pragma once

#include "core/graph/generic.hpp"
#include "core/scene/look/palette.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// The values that the two ends of a palette stand for.
struct ColourScale {
  /// A value that is beyond an end by less than this share of the range does not count as clipped.
  static constexpr double unseen = 0.02;

  double low = 0;
  double high = 1;
  bool log = false;
  /// Whether some values are known to lie beyond that end, and so share its colour.
  bool clips_low = false;
  bool clips_high = false;

  /// 0 at `low` and 1 at `high`; not clamped.
  [[nodiscard]] double share_of(double value) const;
  /// The span from `low` to `high`, or on a log scale that of their logarithms.
  [[nodiscard]] double extent() const;
  bool operator==(const ColourScale&) const = default;
};

/// ColourScale::share_of(), of doubles or Expr. `log` is null for a linear scale.
template <class T, class Log>
T share_along(const T& value, const T& low, const T& extent, const Log* log) {
  using namespace generic;
  return log != nullptr ? if_positive(value, (*log)(value / low) / extent, T(0))
                        : (value - low) / extent;
}

/// From this many pixels across, a cell of a state map is drawn as a pendulum.
inline constexpr int least_miniature = 12;

inline constexpr std::size_t most_miniature_shapes = 12;

/// Whether it has a drawing that is plain enough for that.
bool has_miniatures(const Model& model);

/// Whether a picture of the scene draws its cells as pendulums.
bool has_miniatures(const Scene& scene);

/// Whether the scene is of a kind that can be faded: a flat state map of separate pendulums.
bool can_fade(const Scene& scene);

/// Whether a picture of it is faded.
bool fades(const Scene& scene);

/// The scene's palette, or the one that suits its map. Throws InputError for an unknown name.
const Palette& palette_of(const Scene& scene);
/// The two variables that colour its state map, unless those are two angles, or an arm's angle and
/// speed, as they are for the built-in models.
std::optional<std::array<std::size_t, 2>> colouring_variables(const Scene& scene);

/// Whether its map is coloured by one number, along a ColourScale.
bool is_on_a_range(const Scene& scene);
/// It depends on the scene alone, with its spread if it has one, so every tile and frame agrees.
ColourScale colour_scale_of(const Scene& scene, const View& view);
inline ColourScale colour_scale_of(const Scene& scene) {
  return colour_scale_of(scene, View(scene));
}

}  // namespace swingmap
