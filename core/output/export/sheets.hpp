#pragma once

#include <functional>

#include "core/base/files.hpp"
#include "core/output/draw/plot.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Plots one below another, under the scene's title, or else its model and the values that it sets.
/// The name chooses PNG, SVG or PDF, and a PNG carries `toml`. It commits the file.
void write_sheet(OutputFile&& file, const std::filesystem::path& name, const Scene& scene,
                 std::span<const Plot> plots, Size pixels, const std::string& toml);
/// The plots alone.
void draw_plots(Canvas& canvas, Rect box, std::span<const Plot> plots);

/// Clears `frame`, lets `draw` fill it, and adds the time.
void draw_frame(Image& frame, double time, const std::function<void(Canvas&, Rect)>& draw);

}  // namespace swingmap
