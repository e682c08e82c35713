#include <fmt/ranges.h>
#include "app/ui/panels.hpp"
#include "core/base/angles.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/export/straightening.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::ui {
namespace {

void axis_rows(LiveMap& map) {
  const Model& model = *map.scene().model;
  std::vector<Choice> choices;
  for (const Variable& variable : model.variables)
    choices.emplace_back(model.keeps_case
                             ? std::string(variable.label)
                             : fmt::format("{}  {}", variable.label, plain_name(model, variable)),
                         variable.help, variable.name);
  row("Axes");
  const float width = share_of_line(2);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (axis == 1) ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    const auto chosen =
        combo(axis == 0 ? "x axis" : "y axis", std::string(map.scene().axis(axis).label), choices,
              axis == 0 ? "What varies from left to right" : "What varies from bottom to top",
              map.scene().axes.at(axis));
    if (!chosen) continue;
    std::array<std::string, 2> axes = map.scene().axes;
    if (choices[*chosen].key == axes.at(1 - axis)) axes.at(1 - axis) = axes.at(axis);
    axes.at(axis) = choices[*chosen].key;
    map.navigator.remember();
    map.edit([&](Scene& scene) {
      set_axes(scene, axes[0], axes[1]);
      const int side = map.navigator.resolution();
      scene.size = map.navigator.prefers_automatic() ? Scene().size : Size{side, side};
    });
  }
}

void width_row(Session& session, const char* label, const Scene& scene) {
  const bool degrees = scene.axis(0).is_angle() && scene.angle_unit == AngleUnit::degrees;
  row(label);
  const auto typed = field(
      "width",
      short_number(spans_of(scene)[0].value() * (degrees ? 180 / pi : 1), 5) + (degrees ? "°" : ""),
      "The span of the middle of the view, from left to right");
  if (!typed || typed->empty()) return;
  trying(session.notices, [&] {
    LiveMap& map = session.map;
    const Number width =
        positive_number(as_entered(scene.axis(0), scene.angle_unit, *typed).text(), 1e308);
    if (scene.volume || is_coupled(scene)) return void(map.set("width", width.text()));
    map.navigator.remember();
    session.notices.say(map.navigator.zoom_to_width(width));
  });
}

void place_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene scene = map.navigator.is_locked() ? map.navigator.visible_cells() : map.scene();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Variable& variable = scene.axis(axis);
    row(fmt::format("Centre {}", variable.label));
    const auto typed = field(axis == 0 ? "centre x" : "centre y",
                             as_editable(variable, scene.angle_unit, centre_along(scene, axis),
                                         View(scene).cell[static_cast<int>(axis)] / 4),
                             "Type or paste a value such as 2.2, 120deg or pi/2, or both as X,Y");
    if (!typed) continue;
    trying(session.notices, [&] {
      std::vector<std::string> point = split_list(*typed);
      if (point.size() == 1) {
        point = {centre_along(scene, 0).text(), centre_along(scene, 1).text()};
        point[axis] = as_entered(variable, scene.angle_unit, *typed).text();
      } else if (point.size() == 2) {
        for (std::size_t i = 0; i < 2; ++i)
          point[i] = as_entered(scene.axis(i), scene.angle_unit, point[i]).text();
      }
      map.navigator.remember();
      map.navigator.set_locked(false);
      map.edit(fix_spans);
      map.set("center", fmt::format("{}", fmt::join(point, ",")));
    });
  }
  width_row(session, "Width", scene);
  row("Zoom");
  const double now = map.navigator.magnification();
  const auto typed =
      field("zoom", fmt::format("{:.4g}", now), "Magnification: 1 shows the whole range");
  if (!typed || typed->empty()) return;
  trying(session.notices, [&] {
    const double zoom = positive_number(*typed, 1e308).value();
    map.navigator.remember();
    session.notices.say(map.navigator.zoom(zoom / now, {0.5, 0.5}));
  });
}

void dive_row(Session& session) {
  const float half = share_of_line(2);
  if (button("Find detail", "Run until detail appears in this view (D)", half,
             session.pilot.is_seeking())) {
    session.find_detail();
  }
  ImGui::SameLine();
  const bool diving = session.is_diving();
  if (button(diving ? "Stop the dive###autopilot" : "Autopilot###autopilot",
             "Dive ever deeper, from island to smaller island (A)", half, diving)) {
    session.toggle_autopilot();
  }
}

void slant_rows(Session& session) {
  LiveMap& map = session.map;
  const double degrees = glm::degrees(wrapped(map.scene().rotate.value()));
  row("Rotate");
  if (const auto moved = slider("rotate", degrees, {-180, 180}, fmt::format("{:.0f}°", degrees),
                                "Turn the view about its middle"))
    map.set("rotate", fmt::format("{:.0f}deg", *moved));
  row("Stretch");
  if (const auto moved = slider("skew", map.scene().skew.value(), {-6, 6},
                                short_number(stretch_of(map.scene()), 2) + "×",
                                "Make the picture taller or flatter"))
    map.set("skew", fmt::format("{:.1f}", *moved));
  const float half = share_of_line(2);
  if (button("Straighten",
             "Turn and stretch the view until a slanted sliver lies level, and is plump", half)) {
    map.navigator.remember();
    session.pilot.adjust(map, straightened);
  }
  ImGui::SameLine();
  if (button("Put it back", "No rotation, and no stretch", half))
    map.edit([](Scene& scene) { scene.rotate = scene.skew = {}; });
}

void grid_rows(LiveMap& map) {
  Navigator& navigator = map.navigator;
  const double cell = navigator.shown_cell_size();
  row("Cell size");
  if (const auto pixels = slider("cell size", cell, {1, 128, SliderRange::Curve::log},
                                 fmt::format("{:.{}f} px", cell, cell < 10 ? 1 : 0),
                                 "Pixels across each pendulum's cell. From 12 pixels, the "
                                 "pendulums themselves are drawn."))
    navigator.set_cell_size(*pixels);

  constexpr std::array<int, 5> presets{100, 200, 350, 500, 1000};
  std::vector<Choice> choices{
      {"Automatic", "As many as can play in real time; at rest, every pixel, smoothed"}};
  for (const int cells : presets) {
    if (cells <= std::min(navigator.area().x, navigator.area().y))
      choices.emplace_back(fmt::format("{} across", cells));
  }
  choices.emplace_back("One for each pixel");
  const Size size = map.plan().size();
  std::string key = navigator.cell_size() == 1 ? choices.back().label
                                               : fmt::format("{} across", navigator.resolution());
  if (navigator.is_automatic()) key = choices.front().label;
  for (Choice& choice : choices) choice.key = choice.label;
  row("Pendulums");
  if (const auto chosen = combo(
          "resolution",
          navigator.is_automatic() ? "Automatic" : fmt::format("{} × {}", size.columns, size.rows),
          choices, "How many pendulums there are, counted across the map's shorter side", key)) {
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

void volume_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene scene = map.scene();
  row("");
  bool on = scene.volume.has_value();
  if (checkbox("Volume", on,
               "The whole cube of three start angles. Chaotic pendulums fade away as time runs.")) {
    map.navigator.set_locked(false);
    const bool shown = map.edit([&](Scene& changed) {
      changed.volume = on ? std::optional(64) : std::nullopt;
      if (on && changed.map->in_a_volume == nullptr) changed.map = &maps::state;
    });
    if (shown) map.playback.restart();
  }
  if (!scene.volume || !map.scene().volume) return;
  std::vector<Choice> sides;
  for (const int side : {32, 48, 64, 96, 128})
    sides.emplace_back(fmt::format("{0} × {0} × {0}", side), "", std::to_string(side));
  setting_combo(map, "Resolution", "volume", sides);
  width_row(session, "Edge", scene);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Variable& variable =
        axis < 2 ? scene.axis(axis) : scene.model->variables[layer_axis(scene).value()];
    const double kept = 100 * scene.cut.at(axis).value();
    row(fmt::format("Keep of {}", variable.label));
    if (const auto moved =
            slider(fmt::format("cut {}", axis), kept, {0, 100}, fmt::format("{:.0f}%", kept),
                   "Cut the cube away from the high end of this axis, to see inside"))
      map.edit([&](Scene& changed) { changed.cut.at(axis) = Number(std::round(*moved) / 100); });
  }
}

}  // namespace

void draw_view_rows(Session& session) {
  LiveMap& map = session.map;
  const Layout layout = map.scene().model->layout;
  heading("View");
  if (layer_axis(map.scene()) && !is_coupled(map.scene())) volume_rows(session);
  const bool is_flat = !is_coupled(map.scene()) && !map.scene().volume;
  if (is_flat) dive_row(session);
  if (layout == Layout::pendulum) axis_rows(map);
  if (is_coupled(map.scene())) {
    setting_field(map, "Cells", "size", "");
    if (layout == Layout::pendulum) width_row(session, "Width", map.scene());
  }
  if (is_flat && fold("Rotate and stretch", "Islands are often slanted slivers"))
    slant_rows(session);
  if (is_flat && fold("Exact place", "Type or paste the centre, width or zoom"))
    place_rows(session);
  if (is_flat && fold("Resolution", "How many pendulums there are")) grid_rows(map);
}

}  // namespace swingmap::ui
