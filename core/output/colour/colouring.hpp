#pragma once

#include <memory>
#include <vector>

#include "core/base/field.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

inline constexpr Rgba blown_up_colour = rgb(0xff00d4);
inline constexpr Rgba impossible_colour = rgb(0x3d4048);
inline constexpr Rgba pending_colour = rgb(0x101218);

/// The two numbers of a cell that pick its colour on a palette's torus, for maps that have two.
struct TorusAxes {
  enum class Kind { angles, angle_and_speed, turns };
  /// The colours of a winding map repeat after this many turns.
  static constexpr double turns_round = 9;

  Kind kind = Kind::angles;
  std::array<std::size_t, 2> arms{0, 1};
  std::array<std::size_t, 2> channels{};  ///< Where a cell has the two numbers.
  double speed_unit = 1;                  ///< The speed that goes a quarter of the way round.

  bool operator==(const TorusAxes&) const = default;
};

/// Turns a map's values into colours, for the window and exports alike.
class Colouring {
 public:
  explicit Colouring(const Scene& scene);

  /// Whether `scene` would be coloured just the same.
  [[nodiscard]] bool suits(const Scene& scene) const;
  /// Whether it can read the cells of `scene`'s map.
  [[nodiscard]] bool can_paint(const Scene& scene) const {
    return map_ == scene.map && model_ == scene.model;
  }
  /// Empty if one number picks the colour, along scale().
  [[nodiscard]] const std::optional<TorusAxes>& torus() const { return torus_; }
  [[nodiscard]] const Map* map() const { return map_; }
  [[nodiscard]] const ColourScale& scale() const { return scale_; }

  /// `value` is one cell of a Field.
  [[nodiscard]] Rgba colour(const double* value) const;
  [[nodiscard]] Rgba at_angles(double theta1, double theta2) const;
  [[nodiscard]] Rgba along(double share) const;
  /// For +inf: the event has not come.
  [[nodiscard]] Rgba never() const;
  /// One pixel for each cell. Reuses the image's memory.
  void paint(const Field& field, Image& image) const;

 private:
  Palette palette_;
  const Map* map_;
  const Model* model_;
  ColourScale scale_;
  std::optional<TorusAxes> torus_;
  std::vector<Rgba> table_;
};

}  // namespace swingmap
