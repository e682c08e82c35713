#pragma once

#include <optional>
#include <string>

#include "core/base/progress.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// When a view stops being one flat colour, as found on a coarse copy of its map.
struct Detail {
  std::string why_none;  ///< Empty if detail does appear.
  Number time;
  Field coarse;  ///< The copy at that time.
  const Map* map = &maps::state;
  std::optional<std::array<Number, 2>> fitted = {};  ///< For the survival map, in place of a copy.

  [[nodiscard]] bool appears() const { return why_none.empty(); }
  /// The values that most of a map of single numbers lies between; a deep view's lie close.
  [[nodiscard]] std::optional<std::array<Number, 2>> range() const;
  /// Gives the scene this time, and if asked, any range.
  void apply_to(Scene& scene, bool fits_range) const;
};

/// The plan's own time is not used.
Detail find_detail(const Plan& plan, const Progress& progress = ignore_progress);

/// How unlike two cells of a map are: 0 if the same, and about 1 if plainly different.
double contrast(const Plan& plan, const double* a, const double* b);

/// Whether the whole field would be drawn in much the same colour.
bool is_flat(const Plan& plan, const Field& field);

}  // namespace swingmap
