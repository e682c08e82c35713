#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/scene/plane.hpp"
#include "core/scene/settings.hpp"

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
  std::vector<Choice> palettes;
  for (const Palette& palette : built_in_palettes())
    palettes.push_back({palette.name, palette.help});
  for (const Palette& palette : map.scene().palettes)
    palettes.push_back({palette.name, palette.help});
  row("Palette");
  if (const auto chosen = combo("palette", palette_of(map.scene()).name, palettes,
                                "The colours (P). A scene file can add its own.")) {
    map.set("palette", palettes[*chosen].label);
  }
  if (can_fade(map.scene()) && !map.is_stirred() && !map.shows_miniatures()) {
    auto fade = static_cast<float>(100 * map.scene().fade.value());
    row("Fade chaos");
    if (ImGui::SliderFloat("##fade", &fade, 0, 100, fade > 0 ? "%.0f%%" : "off",
                           ImGuiSliderFlags_AlwaysClamp)) {
      map.set("fade", fmt::format("{}", std::round(fade) / 100));
    }
    describe(
        "fade",
        "Darken the map where neighbouring pendulums have parted, so that the calm islands glow");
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

void axis_rows(LiveMap& map) {
  const std::span<const Variable> variables = map.scene().model->variables;
  std::vector<Choice> choices;
  for (const Variable& variable : variables)
    choices.push_back({std::string(variable.label), std::string(variable.help)});
  row("Axes");
  const float width = share_of_line(2);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (axis == 1) ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    const auto chosen =
        combo(axis == 0 ? "x axis" : "y axis", std::string(map.scene().axis(axis).label), choices,
              axis == 0 ? "What varies from left to right" : "What varies from bottom to top");
    if (!chosen) continue;
    std::array<std::string, 2> axes = map.scene().axes;
    if (variables[*chosen].name == axes.at(1 - axis)) axes.at(1 - axis) = axes.at(axis);
    axes.at(axis) = variables[*chosen].name;
    map.navigator.remember();
    map.edit([&](Scene& scene) {
      set_axes(scene, axes[0], axes[1]);
      const int side = map.navigator.resolution();
      scene.size = map.navigator.prefers_automatic() ? Scene().size : Size{side, side};
    });
  }
}

void place_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene scene = map.navigator.is_locked() ? map.navigator.visible_cells() : map.scene();
  const auto go_to = [&](const std::string& point) {
    map.navigator.remember();
    map.navigator.set_locked(false);
    map.edit(fix_spans);
    map.set("center", point);
  };
  const auto centre = [&](std::size_t axis) { return centre_along(scene, axis).text(); };
  for (std::size_t axis = 0; axis < 2; ++axis) {
    row(axis == 0 ? "Centre x" : "Centre y");
    const auto typed = field(axis == 0 ? "centre x" : "centre y", centre(axis),
                             "Type or paste a value such as 2.2, 120deg or pi/2, or both as X,Y");
    if (!typed) continue;
    const bool both = typed->find(',') != std::string::npos;
    go_to(both ? *typed : axis == 0 ? *typed + "," + centre(1) : centre(0) + "," + *typed);
  }
  const auto zoom_field = [&](const char* name, const std::string& shown, const char* tooltip,
                              const auto& zoom) {
    const std::optional<std::string> typed = field(name, shown, tooltip);
    if (!typed || typed->empty()) return;
    try {
      const Number number = Number::parse(*typed);
      if (number.value() <= 0)
        throw InputError("{} is out of range. Give a number above 0.", in_quotes(*typed));
      map.navigator.remember();
      session.notices.say(zoom(number));
    } catch (const InputError& error) {
      session.notices.error(fmt::format("{}: {}", name, error.what()));
    }
  };
  row("Width");
  zoom_field("width", spans_of(scene)[0].text(), "The span of the middle of the view along x",
             [&](const Number& width) { return map.navigator.zoom_to_width(width); });
  row("Zoom");
  const double now = map.navigator.magnification();
  zoom_field("zoom", fmt::format("{:.4g}", now), "Magnification: 1 shows the whole range",
             [&](const Number& zoom) {
               return map.navigator.zoom(zoom.value() / now, {0.5, 0.5});
             });
}

void dive_row(Session& session) {
  const float half = share_of_line(2);
  if (button("Find detail", "Run until detail appears in this view (D)", half,
             session.pilot.is_seeking())) {
    session.pilot.run_until_detail(session.map);
  }
  ImGui::SameLine();
  const bool diving = session.pilot.is_diving();
  if (button(diving ? "Stop the dive###autopilot" : "Autopilot###autopilot",
             "Dive along an edge, with time keeping pace (A)", half, diving)) {
    diving ? session.pilot.stop() : session.pilot.dive(session.map);
  }
}

void grid_rows(LiveMap& map) {
  Navigator& navigator = map.navigator;
  auto cell = static_cast<float>(navigator.shown_cell_size());
  row("Cell size");
  if (ImGui::SliderFloat("##cell size", &cell, 1, 128, cell < 10 ? "%.1f px" : "%.0f px",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
    navigator.set_cell_size(cell);
  }
  describe(
      "cell size",
      "Pixels across each pendulum's cell. From 12 pixels, the pendulums themselves are drawn.");

  constexpr std::array<int, 5> presets{100, 200, 350, 500, 1000};
  std::vector<Choice> choices{
      {"Automatic", "As many as can play in real time; at rest, every pixel, smoothed"}};
  for (const int cells : presets) {
    if (cells <= std::min(navigator.area().x, navigator.area().y))
      choices.push_back({fmt::format("{} across", cells), ""});
  }
  choices.push_back({"One for each pixel", ""});
  const Size size = map.plan().size();
  row("Resolution");
  if (const auto chosen = combo(
          "resolution",
          navigator.is_automatic() ? "Automatic" : fmt::format("{} × {}", size.columns, size.rows),
          choices, "How many pendulums there are, counted across the map's shorter side")) {
    if (*chosen == 0) {
      navigator.set_automatic(true);
    } else if (*chosen + 1 == choices.size()) {
      navigator.set_cell_size(1);
    } else {
      navigator.set_resolution(presets.at(*chosen - 1));
    }
  }
  row("");
  bool locked = navigator.is_locked();
  if (checkbox("Lock the grid", locked,
               "Zooming then magnifies these pendulums instead of starting new ones (L)")) {
    navigator.set_locked(locked);
  }
}

void volume_rows(LiveMap& map) {
  const Scene scene = map.scene();
  row("");
  bool on = scene.volume.has_value();
  if (checkbox("Volume", on,
               "The whole cube of three start angles. Chaotic pendulums fade away as time runs.")) {
    map.navigator.set_locked(false);
    const bool shown = map.edit([&](Scene& changed) {
      changed.volume = on ? std::optional(64) : std::nullopt;
      if (on && changed.map != &maps::lyapunov) changed.map = &maps::state;
    });
    if (shown) map.playback.restart();
  }
  if (!scene.volume || !map.scene().volume) return;
  constexpr std::array<std::string_view, 5> sides{"32", "48", "64", "96", "128"};
  setting_combo(map, "Resolution", "volume", sides, fmt::format("{0} × {0} × {0}", *scene.volume));
  setting_field(map, "Edge", "width", spans_of(scene)[0].text());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Variable& variable =
        axis < 2 ? scene.axis(axis) : scene.model->variables[layer_axis(scene).value()];
    auto kept = static_cast<float>(100 * scene.cut.at(axis).value());
    row(fmt::format("Cut {}", variable.label));
    if (ImGui::SliderFloat(fmt::format("##cut {}", axis).c_str(), &kept, 0, 100, "keep %.0f%%",
                           ImGuiSliderFlags_AlwaysClamp)) {
      map.edit([&](Scene& changed) { changed.cut.at(axis) = Number(std::round(kept) / 100.0); });
    }
    describe(fmt::format("cut {}", axis),
             "Cut the cube away from the high end of this axis, to see inside");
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

void draw_map_tab(Session& session) {
  const Layout layout = session.map.scene().model->layout;
  if (layout == Layout::chain) return draw_mass_rows(session);
  if (has_source(*session.map.scene().model)) draw_source_rows(session.map);
  heading("Colour");
  map_rows(session.map);
  colour_rows(session.map);
  heading("View");
  if (layout == Layout::pendulum) axis_rows(session.map);
  if (layer_axis(session.map.scene()) && !is_coupled(session.map.scene())) volume_rows(session.map);
  if (is_coupled(session.map.scene())) {
    setting_field(session.map, "Cells", "size", "");
    if (layout == Layout::pendulum)
      setting_field(session.map, "Width", "width", spans_of(session.map.scene())[0].text());
  } else if (!session.map.scene().volume) {
    place_rows(session);
    dive_row(session);
    grid_rows(session.map);
  }
  heading("On the map");
  overlay_rows(session);
}

}  // namespace swingmap::ui
