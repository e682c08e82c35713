#pragma once

#include <functional>

#include "core/output/draw/plot.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Plots one below another, under the scene's title, or else its model and the values that it sets.
Image plot_sheet(const Scene& scene, std::span<const Plot> plots, Size pixels);

/// Clears `frame`, lets `draw` fill it, and adds the time.
void draw_frame(Image& frame, double time, const std::function<void(Canvas&, Rect)>& draw);

}  // namespace swingmap
