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

constexpr std::array<Tab, 4> tabs{{
    {"Swings", Panel::side_by_side, "Each pendulum with its tip's path"},
    {"Overlaid", Panel::overlaid, "All from one pivot"},
    {"Phase", Panel::phase_portraits, "Each arm's speed against its angle"},
    {"Details", Panel::table, "Each one's start and energy. Rename, recolour or remove pins"},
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
    shore.chaos_colour = shown.chaos_colour;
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
  Comparison::mark_start(canvas, box);
}

Panel view_buttons() {
  static Panel chosen = Panel::side_by_side;
  const float width = share_of_line(tabs.size());
  for (const Tab& tab : tabs) {
    if (&tab != tabs.data()) ImGui::SameLine();
    if (button(tab.name, tab.tooltip, width, chosen == tab.panel)) chosen = tab.panel;
    landmarks()[std::string("compare/") + tab.name] = last_item();
  }
  return chosen;
}

bool has_close_ups(const Session& session) {
  constexpr std::size_t most_shores = 4;
  return session.map.scene().pins.size() <= most_shores && !session.map.plan().is_deep() &&
         island_obstacle(session.map.scene()).empty();
}

Comparison comparison_of(const Session& session, std::span<const Swing> swings) {
  const Playback& clock = session.pins.clock;
  const double length = std::min(clock.end(), 1000 * swings.front().track->interval);
  return {swings, TimeSpan::following(clock.time(), length), session.map.scene().angle_unit};
}

void comparison_view(Session& session, Controls& controls, std::span<const Swing> swings,
                     Panel panel) {
  Comparison comparison = comparison_of(session, swings);
  if (has_close_ups(session))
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

void draw_compare_plots(const Session& session, Rect rect) {
  const std::vector<Swing> swings = session.pins.swings(session.map.scene());
  if (swings.empty()) return;
  const glm::ivec2 grid =
      rect.size().x > 1.3F * rect.size().y ? glm::ivec2(3, 1) : glm::ivec2(1, 3);
  WindowCanvas canvas;
  for (int i = 0; const Panel panel : {Panel::time_plots, Panel::separation, Panel::section})
    comparison_of(session, swings).draw(canvas, rect.part(i++, grid), panel);
}

void draw_compare_panel(Session& session, Controls& controls) {
  PinBoard& pins = session.pins;
  if (dock_title("Compare")) pins.is_open = false;
  const std::vector<Swing> swings = pins.swings(session.map.scene());
  paragraph(session.map.scene().pins.size() < 2
                ? "Ctrl-click the map, or choose another island, to add one."
                : "Drag a marker on the map to move it.");
  const Panel view = view_buttons();
  ImGui::BeginChild("view", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
  if (swings.empty()) {
    text(fmt::format("Following them: {:.0f}%", 100 * pins.progress()), ink::dim);
  } else {
    comparison_view(session, controls, swings, view);
  }
  if (view == Panel::table) pin_editor(session.map);
  ImGui::EndChild();
  transport("compare", pins.clock);
  timeline("compare", pins.clock, 0);
  const float third = share_of_line(3);
  for (const bool picture : {true, false}) {
    if (button(picture ? "Save PNG" : "Save CSV",
               picture ? "Every view on one sheet" : "Every pin's run and measurements", third) &&
        !swings.empty()) {
      std::vector<Scene> close_ups;
      for (std::size_t i = 0; has_close_ups(session) && i < session.map.scene().pins.size(); ++i)
        close_ups.push_back(shore_of(session, session.map.scene().pins[i]));
      session.snapshots.save_comparison(session.map, pins, picture, close_ups);
    }
    ImGui::SameLine();
  }
  if (button("Remove all", "Take every pin off the map. Undo brings them back.", third))
    session.map.edit([](Scene& scene) { scene.pins.clear(); });
}

}  // namespace swingmap::ui
