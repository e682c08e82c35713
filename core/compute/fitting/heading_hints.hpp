#pragma once

// What the words at the head of a recording's column say, where they name no variable.

#include "core/base/heading.hpp"

namespace swingmap {

bool names_time(const Heading& heading);
bool names_trial(const Heading& heading);
bool names_angle(const Heading& heading);
/// Whether it is a speed, an acceleration, an energy or the like.
bool names_no_place(const Heading& heading);

struct Coordinate {
  std::string point;  ///< As "2" in x2, or "bob" in bob_y. It may be empty.
  std::size_t axis;   ///< 0 for x and 1 for y.
  bool operator==(const Coordinate&) const = default;
};
std::optional<Coordinate> coordinate_in(const Heading& heading);

/// Sorts the names of joints or arms, such as pivot, x1, upper and lower, from the pivot outward.
/// Those that say nothing of that are all equal.
double rank_from_pivot(std::string_view name);

}  // namespace swingmap
