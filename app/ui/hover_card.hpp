#pragma once

#include "app/live/simulation.hpp"
#include "app/session/preview.hpp"
#include "core/output/draw/canvas.hpp"

namespace swingmap::ui {

/// A card by the cursor and within `map`: the cell's pendulum swinging, its start, and its present
/// value.
void draw_hover_card(Preview& preview, const MapFrame& shown, const CellValues& hovered, Rect map);

}  // namespace swingmap::ui
