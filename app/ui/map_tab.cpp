#include <fmt/format.h>

#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

std::string title_of_map(const Map& map, const Model& model) {
  return map.is_state() && model.may_run_away() ? "Present values" : std::string(map.title);
}

void colour_by_row(LiveMap& map) {
  const Model& model = *map.scene().model;
  const shading::Rule& rule = map.colouring()->rule();
  if (!map.scene().map->is_state() || rule.is_ramp() ||
      !map.colouring()->can_paint(map.plan().scene))
    return;
  std::vector<Choice> choices;
  for (const Variable& variable : model.variables.first(model.shown_size))
    choices.push_back({std::string(variable.label), ""});
  row("Colour by");
  const float width = share_of_line(2);
  std::array<std::size_t, 2> shown = rule.channels;
  for (std::size_t side = 0; side < 2 && shown.at(side) < choices.size(); ++side) {
    if (side == 1) ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    const auto chosen = combo(fmt::format("colour by {}", side + 1), choices[shown.at(side)].label,
                              choices, "Each cell is coloured by the present values of these two");
    if (!chosen) continue;
    shown.at(side) = *chosen;
    return void(map.set("colour-by", fmt::format("{},{}", model.variables[shown[0]].name,
                                                 model.variables[shown[1]].name)));
  }
}

void map_rows(LiveMap& map) {
  const Model& model = *map.scene().model;
  std::vector<Choice> kinds;
  for (const Map* kind : maps::all) {
    if (kind->obstacle(model).empty())
      kinds.push_back(
          {title_of_map(*kind, model), std::string(kind->help), std::string(kind->name)});
  }
  const Map& current = *map.scene().map;
  row("Show");
  if (const auto chosen = combo("map", title_of_map(current, model), kinds, current.help))
    map.set("map", kinds[*chosen].key);
  if (current.after_a_transient != nullptr) setting_field(map, "Skip (s)", "skip", "0");
  if (map.scene().map->has(Part::nudged_twin)) setting_field(map, "Nudge", "nudge", "");
  if (model.may_run_away() || !map.scene().colour_by.empty()) colour_by_row(map);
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
  if (!map.colouring()->rule().is_ramp() || map.scene().map->has_labels()) return;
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
  const Model& model = *session.map.scene().model;
  if (model.has.energy) setting_checkbox(session.map, "Energy lines", "energy-contours");
  if (!model.may_run_away()) {
    ImGui::SameLine(second);
    setting_checkbox(session.map, "No-flip boundary", "flip-boundary");
  }
  bool degrees = session.map.scene().angle_unit == AngleUnit::degrees;
  if (checkbox("Degrees", degrees, "Show angles in degrees rather than radians")) {
    session.map.set("angle-unit", degrees ? "degrees" : "radians");
  }
}

}  // namespace

void draw_map_tab(Session& session, Controls& controls) {
  heading("Colour");
  if (session.map.scene().model->layout == Layout::mesh)
    return draw_palette_rows(session, controls);
  map_rows(session.map);
  draw_palette_rows(session, controls);
  colour_rows(session.map);
  draw_view_rows(session);
  draw_slice_rows(session);
  heading("On the map");
  overlay_rows(session);
}

}  // namespace swingmap::ui
