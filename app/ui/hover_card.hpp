#pragma once

#include "app/live/simulation.hpp"

namespace swingmap::ui {

/// A tooltip with the cell's start and its present state or value.
void draw_hover_card(const MapFrame& shown, const Probe& probe);

}  // namespace swingmap::ui
