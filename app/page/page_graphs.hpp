#pragma once

// All the maths of a page, as graphs. assets/page/types.d.ts says how its script calls them.

#include "core/output/colour/colouring.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// These take a place on the map's two axes as their lane inputs.
struct StartGraphs {
  /// Throws InputError if they would not give the plan's own starts.
  explicit StartGraphs(const Plan& plan);

  /// The record; and then, if the cell has its own constants, those and whether it can exist.
  Exprs cell;
  /// Whether it can exist, and then the lane inputs of the graphs below but for the last two.
  Exprs swing;
};

/// These take the state, the parameters, the constants, a step's length and the time.
Exprs swing_step_graph(const Plan& plan);
/// The numbers of the model's drawing, or else those of one point in its phase portrait.
Exprs figure_graph(const Model& model);

/// A cell's colour, from the two sets of planes that StartGraphs::cell fills.
Formula page_paint_formula(const Plan& plan, const Colouring& colouring);

}  // namespace swingmap
