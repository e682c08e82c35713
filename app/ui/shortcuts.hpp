#pragma once

#include <functional>
#include <span>
#include <vector>

#include "app/ui/input.hpp"
#include "app/ui/map_view.hpp"
#include "app/ui/panels.hpp"

namespace swingmap::ui {

/// What keys act on.
struct Target {
  Session& session;
  Controls& controls;
  MapView& view;
};

/// One table runs the keys and fills the help.
struct Shortcut {
  const char* keys;
  const char* help;
  /// Typed characters, which suit any keyboard layout, or keys with their modifiers.
  std::vector<Keystroke> strokes;
  /// `which` is the place among `strokes` of the one pressed.
  void (*action)(Target& target, int which);
};

std::span<const Shortcut> all_shortcuts();
void run_shortcut(Target target, Keystroke stroke);

}  // namespace swingmap::ui
