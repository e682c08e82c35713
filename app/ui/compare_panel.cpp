#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/scene/colour_scale.hpp"

namespace swingmap::ui {
namespace {

using Panel = Comparison::Panel;

struct Tab {
  const char* name;
  Panel panel;
  const char* tooltip;
};

constexpr std::array<Tab, 7> tabs{{
    {"Swings", Panel::side_by_side, "Each pendulum with its tip's path"},
    {"Overlaid", Panel::overlaid, "All from one pivot"},
    {"Angles", Panel::time_plots, "Angles against time"},
    {"Phase", Panel::phase_portraits, "Each arm's speed against its angle"},
    {"Poincaré", Panel::section,
     "A dot for each swing: an island draws curves, and chaos fills an area"},
    {"Separation", Panel::separation,
     "How far each is from the first pin: chaos climbs in a straight line"},
    {"Table", Panel::table, "Whether each is chaotic, its energy and its first flip"},
}};

void pin_editor(LiveMap& map) {
  for (std::size_t i = 0; i < map.scene().pins.size(); ++i) {
    const Pin pin = map.scene().pins[i];
    if (const auto colour = colour_picker(fmt::format("pin/{}/colour", i), pin.colour, false))
      map.edit([&](Scene& scene) { scene.pins[i].colour = *colour; });
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-2.1F * em());
    if (const auto name =
            field(fmt::format("pin/{}", i), pin.name, "Its name", pin_name(map.scene(), i))) {
      map.edit([&](Scene& scene) { scene.pins[i].name = *name; });
    }
    ImGui::SameLine();
    if (icon_button(Icon::cross, fmt::format("unpin/{}", i).c_str(), "Remove this pin")) {
      map.edit([&](Scene& scene) { scene.pins.erase(scene.pins.begin() + static_cast<long>(i)); });
    }
    std::string start;
    for (const Variable& variable : map.scene().model->variables) {
      if (const auto own = pin.values.find(variable.name); own != pin.values.end())
        start += fmt::format("{} {}   ", variable.label,
                             as_editable(variable, map.scene().angle_unit, own->second, 1e-5));
    }
    paragraph(start);
  }
}

/// The faded map about a pin, late enough for an island to stand out.
Scene shore_of(const Session& session, const Pin& pin) {
  constexpr double natural_times = 60;
  const Scene& shown = session.map.scene();
  Scene shore = opening_scene();
  if (fades(shown)) {
    shore.palette = shown.palette;
    shore.palettes = shown.palettes;
  }
  shore.model = shown.model;
  shore.axes = shown.axes;
  shore.values = centred_on(shown, pin.values).values;
  const std::optional<std::size_t> island = session.islands.island_of(pin);
  shore.width =
      Number(island ? session.islands.found()[*island].width : natural_span(shore, 0).value() / 40);
  shore.height = Number(shore.width->value() * natural_span(shore, 1).value() /
                        natural_span(shore, 0).value());
  shore.time = Number(natural_times * natural_tick(shore));
  return shore;
}

void draw_shore(Session& session, Pictures& pictures, std::size_t index, Rect room) {
  const Pin& pin = session.map.scene().pins[index];
  const Scene shore = shore_of(session, pin);
  const float half = std::min(room.size().x, room.size().y) / 2;
  const Rect box{glm::round(room.middle() - half), glm::round(room.middle() + half)};
  const auto thumbnail =
      session.thumbnails.of(to_toml(shore), [scene = Scene(shore)] { return scene; }, {200, 200});
  pictures.draw(thumbnail, box);
  if (!thumbnail.image) return;
  landmarks()[fmt::format("shore/{}", index)] = box;
  WindowCanvas canvas(WindowCanvas::Ground::map);
  canvas.ring(box.middle(), 0.3F * em(), ink::well, 3 * canvas.hair());
  canvas.ring(box.middle(), 0.3F * em(), ink::text, canvas.hair());
}

/// Two rows of buttons. Returns the one that is chosen; past the tabs comes the editor.
std::size_t view_buttons() {
  static std::size_t chosen = 0;
  constexpr int columns = 4;
  const float width = share_of_line(columns);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i <= tabs.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    const Tab tab = i < tabs.size() ? tabs[i] : Tab{"Pins", {}, "Rename, recolour or remove pins"};
    if (button(tab.name, tab.tooltip, width, chosen == i)) chosen = i;
    landmarks()[std::string("compare/") + tab.name] = last_item();
  }
  ImGui::PopStyleVar();
  return chosen;
}

void comparison_view(Session& session, Controls& controls, std::span<const Swing> swings,
                     Panel panel) {
  constexpr std::size_t most_shores = 4;
  const PinBoard& pins = session.pins;
  const double length = std::min(pins.clock.end(), 1000 * swings.front().track->interval);
  Comparison comparison{swings, TimeSpan::following(pins.clock.time(), length),
                        session.map.scene().angle_unit};
  if (swings.size() <= most_shores && !session.map.plan().is_deep() &&
      island_obstacle(session.map.scene()).empty())
    comparison.beside = [&](std::size_t index, Rect box) {
      draw_shore(session, controls.pictures, index, box);
    };
  const float table = Comparison::table_row * em() * static_cast<float>(swings.size());
  const Point room = from_imgui(ImGui::GetContentRegionAvail());
  const Point spare(0, panel == Panel::table ? room.y - table : 0);
  ImGui::Dummy(to_imgui(glm::max(room - spare, 1.0F)));
  WindowCanvas canvas;
  comparison.draw(canvas, last_item(), panel);
}

}  // namespace

void draw_compare_panel(Session& session, Controls& controls) {
  PinBoard& pins = session.pins;
  if (dock_title("Compare")) pins.is_open = false;
  const std::vector<Swing> swings = pins.swings(session.map.scene());
  paragraph(session.map.scene().pins.size() < 2
                ? "Ctrl-click the map, or choose another island, to add one."
                : "Drag a marker on the map to move it.");
  const std::size_t view = view_buttons();
  ImGui::BeginChild("view", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
  if (view == tabs.size()) {
    pin_editor(session.map);
  } else if (swings.empty()) {
    text(fmt::format("Following them: {:.0f}%", 100 * pins.progress()), ink::dim);
  } else {
    comparison_view(session, controls, swings, tabs[view].panel);
  }
  ImGui::EndChild();
  transport("compare", pins.clock);
  timeline("compare", pins.clock, 0);
  const float third = share_of_line(3);
  for (const bool picture : {true, false}) {
    if (button(picture ? "Save PNG" : "Save CSV",
               picture ? "Every view on one sheet" : "Every pin's run and measurements", third) &&
        !swings.empty())
      session.snapshots.save_comparison(session.map, pins, picture);
    ImGui::SameLine();
  }
  if (button("Remove all", "Take every pin off the map. Undo brings them back.", third))
    session.map.edit([](Scene& scene) { scene.pins.clear(); });
}

}  // namespace swingmap::ui
