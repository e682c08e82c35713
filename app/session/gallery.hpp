#pragma once

#include <span>
#include "core/scene/scene.hpp"

namespace swingmap {

/// A scene that is built into the program.
struct Exhibit {
  std::string_view group;
  Scene scene;
};

std::span<const Exhibit> gallery();

/// Whether the scene still bears the title of an exhibit whose place or physics it has left.
bool has_left_its_exhibit(const Scene& scene);

}  // namespace swingmap
