#pragma once

#include <span>
#include <string>

#include "core/output/draw/swing.hpp"

namespace swingmap {

/// One sheet with every part of the comparison, over the whole of the tracks.
Image comparison_picture(std::span<const Swing> swings, AngleUnit unit);

/// A row for each pendulum at each of the first track's times, with its measurements repeated.
std::string comparison_csv(std::span<const Swing> swings);

}  // namespace swingmap
