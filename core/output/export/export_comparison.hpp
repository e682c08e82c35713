#pragma once

#include <span>
#include <string>

#include "core/output/draw/swing.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// One sheet with every part of the comparison, over the whole of the tracks. There is a
/// close-up of the map for each pendulum, or for none.
Image comparison_picture(std::span<const Swing> swings, AngleUnit unit,
                         std::span<const Scene> close_ups = {});

/// A row for each pendulum at each of the first track's times, with its measurements repeated.
std::string comparison_csv(std::span<const Swing> swings);

}  // namespace swingmap
