#include <fmt/format.h>

#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

void map_rows(LiveMap& map) {
  std::vector<Choice> kinds;
  kinds.reserve(maps::all.size());
  for (const Map* kind : maps::all)
    kinds.push_back({std::string(kind->title), std::string(kind->help)});
  const Map& current = *map.scene().map;
  row("Show");
  if (const auto chosen = combo("map", std::string(current.title), kinds, current.help)) {
    map.set("map", maps::all.at(*chosen)->name);
  }
  if (map.scene().map->has(Part::nudged_twin)) setting_field(map, "Nudge", "nudge", "");
}

void colour_rows(LiveMap& map) {
  if (can_fade(map.scene()) && !map.is_stirred() && !map.shows_miniatures()) {
    const double fade = 100 * map.scene().fade.value();
    row("Fade chaos");
    if (const auto moved =
            slider("fade", fade, {0, 100}, fade > 0 ? fmt::format("{:.0f}%", fade) : "off",
                   "Darken the map where neighbouring pendulums have parted, so that the calm "
                   "islands glow"))
      map.set("fade", fmt::format("{}", std::round(*moved) / 100));
  }
  if (!map.colouring()->rule().is_ramp()) return;
  const ColourScale scale = map.colouring()->scale();
  setting_field(map, "Range", "range", fmt::format("{:.3g},{:.3g}", scale.low, scale.high));
  row("");
  bool log = scale.log;
  if (checkbox("Log scale", log, "Give each power of ten an equal share of the palette")) {
    map.set("scale", log ? "log" : "linear");
  }
}

void overlay_rows(Session& session) {
  const float second = 8.6F * em();
  checkbox("Axes", session.preferences.show_axes, "Ticks along the map's edges");
  ImGui::SameLine(second);
  checkbox("Colour key", session.preferences.show_key, "What the colours mean");
  setting_checkbox(session.map, "Energy lines", "energy-contours");
  ImGui::SameLine(second);
  setting_checkbox(session.map, "No-flip boundary", "flip-boundary");
  bool degrees = session.map.scene().angle_unit == AngleUnit::degrees;
  if (checkbox("Degrees", degrees, "Show angles in degrees rather than radians")) {
    session.map.set("angle-unit", degrees ? "degrees" : "radians");
  }
}

}  // namespace

void draw_map_tab(Session& session, Controls& controls) {
  heading("Colour");
  map_rows(session.map);
  draw_palette_rows(session, controls);
  colour_rows(session.map);
  draw_view_rows(session);
  heading("On the map");
  overlay_rows(session);
}

}  // namespace swingmap::ui
