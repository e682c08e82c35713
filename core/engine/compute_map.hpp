#pragma once

#include <functional>

#include "core/engine/runner.hpp"

namespace swingmap {

struct MapSummary {
  double steps = 0;  ///< Pendulum-steps really taken.
  std::size_t blown_up = 0;
  bool before_hand_over = false;  ///< Of a deep map, whose pendulums are then all but alike.
  bool doubtful = false;          ///< See Chart::doubts().
};

using BandSink = std::function<void(int first_row, const Field& band)>;

/// Computes the plan's map at its scene's time in bands of whole rows, which reach `sink` in no
/// particular order. Each band's height is a multiple of `row_multiple`, as the map's must be.
MapSummary compute_bands(const Plan& plan, Engine& engine, int row_multiple, const BandSink& sink,
                         const Progress& whole);

MapSummary compute_into(Field& field, const Plan& plan, Engine& engine, const Progress& progress);
Field compute_field(const Plan& plan, Engine& engine, const Progress& progress = ignore_progress);

}  // namespace swingmap
