#pragma once

#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The scene with the rotation and skew under which its picture runs level, and changes as quickly
/// up as across. It keeps its centre and width. Pure stripes are stretched by 64 times at most.
Scene straightened(Scene scene, const Progress& progress = ignore_progress);

}  // namespace swingmap
