#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"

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
    choices.emplace_back(variable.label);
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

void map_rows(Session& session) {
  LiveMap& map = session.map;
  const Model& model = *map.scene().model;
  std::vector<Choice> kinds;
  for (const Map* kind : maps::all) {
    if (kind->obstacle(model).empty())
      kinds.emplace_back(title_of_map(*kind, model), kind->help, kind->name);
  }
  const Map& current = *map.scene().map;
  row("Show");
  if (const auto chosen = combo("map", title_of_map(current, model), kinds, current.help))
    session.choose_map(kinds[*chosen].key);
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
  if (!fold("Shift and repeat", "Which values get which colours")) return;
  const double offset = glm::fract(map.scene().palette_offset.value());
  row("Shift");
  if (const auto moved =
          slider("palette offset", offset, {0, 0.99}, fmt::format("{:.0f}%", 100 * offset),
                 "Move the colours round the palette"))
    map.set("palette-offset", fmt::format("{:.2f}", *moved));
  const int repeat = map.scene().palette_repeat;
  row("Repeat");
  if (const auto moved =
          slider("palette repeat", repeat, {1, 1000, SliderRange::Curve::log},
                 fmt::format("{}×", repeat), "More bands of colour, to show small differences"))
    map.set("palette-repeat", fmt::format("{:.0f}", *moved));
  if (!map.colouring()->rule().is_ramp() || map.scene().map->has_labels()) return;
  const ColourScale scale = map.colouring()->scale();
  setting_field(map, "Range", "range", fmt::format("{:.3g},{:.3g}", scale.low, scale.high));
  row("");
  bool log = scale.log;
  if (checkbox("Log scale", log, "Give each power of ten an equal share of the palette")) {
    map.set("scale", log ? "log" : "linear");
  }
}

/// The least and greatest energies of the view's pendulums, before any speed is set.
glm::dvec2 energies_on(Scene scene) {
  constexpr int side = 12;
  scene.energy.reset();
  const Centre centre = centre_of(scene);
  glm::dvec2 range(never, -never);
  for (int i = 0; i <= side; ++i) {
    for (int j = 0; j <= side; ++j) {
      const auto along = [&](std::size_t axis, int k) {
        const Variable& variable = scene.axis(axis);
        return variable.middle.value_or(0) + variable.span * (static_cast<double>(k) / side - 0.5);
      };
      const Values values = centre.at({along(0, i), along(1, j)});
      const double energy = scene.model->energy(scene.model->constants(values), values.data());
      if (std::isfinite(energy)) range = {std::min(range.x, energy), std::max(range.y, energy)};
    }
  }
  return range.x < range.y ? range : glm::dvec2(0, 1);
}

void slice_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene& scene = map.scene();
  if (!scene.model->has.energy || is_coupled(scene) || scene.volume) return;
  if (!fold("Equal energy", "The textbook view of islands", scene.energy.has_value())) return;
  bool is_slice = scene.energy.has_value();
  const auto set_energy = [&](double energy) { map.set("energy", fmt::format("{:.4g}", energy)); };
  if (checkbox("Give all the same energy", is_slice,
               "Each pendulum starts with just the push that brings it to one energy")) {
    const glm::dvec2 range = energies_on(scene);
    return is_slice ? set_energy(std::lerp(range.x, range.y, 0.25))
                    : void(map.set("energy", "auto"));
  }
  if (!is_slice) return;
  const glm::dvec2 range = energies_on(scene);
  row("Energy");
  if (const auto moved = slider(
          "energy", scene.energy->value(),
          {std::lerp(range.x, range.y, 0.002), std::lerp(range.x, range.y, 4),
           SliderRange::Curve::cubic},
          fmt::format("{} {}", short_number(scene.energy->value()), scene.model->energy_unit()),
          "Grey is where no pendulum can have so little"))
    return set_energy(*moved);
  if (!return_to_slice(scene)) return;
  SliceOrbits& orbits = session.slice_orbits;
  if (orbits.is_busy()) {
    if (job_row("Following", orbits.progress(), "Stop###orbits", "Stop, and clear the dots"))
      orbits.clear();
    return;
  }
  const float half = share_of_line(2);
  if (button("Fill with orbits", "Islands show as rings, and chaos as dust", half))
    orbits.fill(map);
  ImGui::SameLine();
  if (button("Clear orbits", "Take the dots off the map", half)) orbits.clear();
  paragraph("Click the map to see, as dots, each return of that pendulum to this slice.");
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
  if (checkbox("Degrees", degrees, "Show angles and their speeds in degrees rather than radians")) {
    session.map.set("angle-unit", degrees ? "degrees" : "radians");
  }
}

}  // namespace

void draw_map_tab(Session& session, Controls& controls) {
  heading("Colour");
  if (session.map.scene().model->layout == Layout::mesh)
    return draw_palette_rows(session, controls);
  map_rows(session);
  draw_palette_rows(session, controls);
  colour_rows(session.map);
  draw_view_rows(session);
  slice_rows(session);
  if (fold("Axes, key and lines", "What is drawn on the map, and the unit of angles"))
    overlay_rows(session);
}

}  // namespace swingmap::ui
