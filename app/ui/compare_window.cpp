#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

using Panel = Comparison::Panel;

struct Tab {
  const char* name;
  Panel panel;
  const char* tooltip;
};

constexpr std::array<Tab, 7> tabs{{
    {"Side by side", Panel::side_by_side, "Each pendulum with its tip's path"},
    {"Overlaid", Panel::overlaid, "All from one pivot"},
    {"Time", Panel::time_plots, "Angles against time"},
    {"Phase", Panel::phase_portraits, "Each arm's speed against its angle"},
    {"Poincaré", Panel::section,
     "A dot for each swing: an island draws curves, and chaos fills an area"},
    {"Separation", Panel::separation,
     "How far each is from the first pin: chaos climbs in a straight line"},
    {"Table", Panel::table, "Energy, period, Lyapunov exponent and first flip"},
}};

void pin_editor(LiveMap& map) {
  ImGui::BeginChild("pins");
  for (std::size_t i = 0; i < map.scene().pins.size(); ++i) {
    const Pin pin = map.scene().pins[i];
    ImGui::PushID(static_cast<int>(i));
    ImVec4 colour = to_imgui(pin.colour);
    if (ImGui::ColorEdit3("##colour", &colour.x, ImGuiColorEditFlags_NoInputs)) {
      const glm::vec<3, std::uint8_t> bytes(glm::vec3(colour.x, colour.y, colour.z) * 255.0F +
                                            0.5F);
      map.edit([&](Scene& scene) { scene.pins[i].colour = {bytes.x, bytes.y, bytes.z}; });
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(10 * em());
    if (const auto name =
            field(fmt::format("pin/{}", i), pin.name, "Its name", pin_name(map.scene(), i))) {
      map.edit([&](Scene& scene) { scene.pins[i].name = *name; });
    }
    ImGui::SameLine();
    if (icon_button(Icon::cross, fmt::format("unpin/{}", i).c_str(), "Remove this pin")) {
      map.edit([&](Scene& scene) { scene.pins.erase(scene.pins.begin() + static_cast<long>(i)); });
    }
    for (const auto& [name, value] : pin.values) {
      ImGui::SameLine();
      text(fmt::format("{} {} ", name, abridged(value.text())), ink::dim);
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
}

}  // namespace

void draw_compare_window(Session& session, Rect map) {
  PinBoard& pins = session.pins;
  if (!pins.is_open) return;
  const Point size =
      glm::round(glm::min(Point(58, 22) * em(), map.size() * Point(1, 0.56F) - em()));
  const Point corner =
      glm::round(Point(map.middle().x - size.x / 2, map.max.y - size.y - 0.5F * em()));
  if (begin_floating("Compare: drag a numbered marker to move its pin###compare", pins.is_open,
                     {corner, corner + size}, map)) {
    const std::vector<Swing> swings = pins.swings(session.map.scene());
    transport("compare", pins.clock);
    timeline("compare", pins.clock, 11.2F * em());
    for (const bool picture : {true, false}) {
      ImGui::SameLine();
      if (button(picture ? "Save PNG" : "Save CSV",
                 picture ? "Every view on one sheet" : "Every pin's run and measurements") &&
          !swings.empty()) {
        session.snapshots.save_comparison(session.map, pins, picture);
      }
    }
    if (ImGui::BeginTabBar("parts")) {
      for (const Tab& tab : tabs) {
        const bool open = ImGui::BeginTabItem(tab.name);
        describe(std::string("compare/") + tab.name, tab.tooltip);
        if (!open) continue;
        WindowCanvas canvas;
        const double length =
            swings.empty() ? 1 : std::min(pins.clock.end(), 1000 * swings.front().track->interval);
        const Comparison comparison{swings, TimeSpan::following(pins.clock.time(), length),
                                    session.map.scene().angle_unit};
        if (!swings.empty()) comparison.draw(canvas, take_room(), tab.panel);
        if (swings.empty())
          text(fmt::format("Running the pins: {:.0f}%", 100 * pins.progress()), ink::dim);
        ImGui::EndTabItem();
      }
      const bool editing = ImGui::BeginTabItem("Pins");
      describe("compare/Pins", "Rename, recolour or remove pins");
      if (editing) {
        pin_editor(session.map);
        ImGui::EndTabItem();
      }
      ImGui::EndTabBar();
    }
  }
  ImGui::End();
}

}  // namespace swingmap::ui
