#pragma once

#include <memory>
#include <vector>

#include "core/base/field.hpp"
#include "core/compute/engines/formula.hpp"
#include "core/output/colour/shading.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

inline constexpr Rgba blown_up_colour = rgb(0xff00d4);
inline constexpr Rgba impossible_colour = rgb(0x3d4048);
inline constexpr Rgba pending_colour = rgb(0x101218);

/// From an entry of a table, or a formula's result.
Rgba unpacked_colour(double colour);

/// Turns a map's values into colours, for the window and exports alike.
class Colouring {
 public:
  Colouring(const Scene& scene, const View& view);
  explicit Colouring(const Scene& scene) : Colouring(scene, View(scene)) {}

  /// Whether it can read the cells of `scene`'s map.
  [[nodiscard]] bool can_paint(const Scene& scene) const {
    return map_ == scene.map && model_ == scene.model && rule_.growth.has_value() == fades(scene);
  }
  /// Whether the two give the same colours.
  bool operator==(const Colouring& other) const;

  [[nodiscard]] const shading::Rule& rule() const { return rule_; }
  /// For shading::Tuning.
  [[nodiscard]] std::span<const double> tuning() const { return tuning_; }
  [[nodiscard]] const Table& table() const { return table_; }
  /// How many attractors are known to be on its map.
  [[nodiscard]] int labels() const { return labels_; }
  [[nodiscard]] const Map* map() const { return map_; }
  [[nodiscard]] const ColourScale& scale() const { return scale_; }

  /// `value` is one cell of a Field.
  [[nodiscard]] Rgba colour(const double* value) const;
  [[nodiscard]] Rgba at_angles(double theta1, double theta2) const;
  [[nodiscard]] Rgba along(double share) const;
  /// For +inf: the event has not come.
  [[nodiscard]] Rgba never() const;
  /// One pixel for each cell.
  [[nodiscard]] Image paint(const Field& field) const;

 private:
  const Map* map_;
  ModelRef model_;
  int labels_;
  ColourScale scale_;
  shading::Rule rule_;
  std::array<double, shading::Tuning<double>::count> tuning_{};
  Palette palette_;
  Table table_;
};

}  // namespace swingmap
