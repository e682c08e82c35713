#pragma once

#include "app/live/navigator.hpp"
#include "core/compute/studies/detail.hpp"

namespace swingmap {

/// One hop of the autopilot: a zoom toward the richest part of the view.
struct Hop {
  static constexpr double zoom = 2;

  glm::dvec2 anchor{0.5};  ///< For Navigator::zoom().
  Detail detail;           ///< Of the view that it reaches; it says why, if the dive has to end.
};

/// The hop from the navigator's view, whose detail is `here`.
Hop next_hop(const Navigator& navigator, const Detail& here,
             const Progress& progress = ignore_progress);

}  // namespace swingmap
