#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

void search_rows(Session& session) {
  IslandSearch& islands = session.islands;
  auto longest = static_cast<float>(islands.longest_period);
  row("Periods to");
  if (ImGui::SliderFloat("##periods", &longest, 2, 60, "%.0f s", ImGuiSliderFlags_AlwaysClamp)) {
    islands.longest_period = longest;
  }
  describe("longest period", "Longer periods find more, smaller islands, and take longer");
  if (!islands.is_busy()) {
    if (button("Find islands in this view", "Search in the background (I)", -1, true))
      islands.search(session.map);
    return;
  }
  ImGui::ProgressBar(static_cast<float>(islands.progress()), {-4.4F * em(), 0});
  ImGui::SameLine();
  if (button("Stop", "Give up the search", -1)) islands.cancel();
}

void island_row(Session& session, std::size_t index) {
  const FoundIsland& found = session.islands.found()[index];
  const Orbit& orbit = found.island.middle();
  const float side = std::round(3.6F * em());
  const Point corner = from_imgui(ImGui::GetCursorScreenPos());
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = ImGui::Selectable("", session.islands.chosen == index, 0, {0, side});
  describe(fmt::format("island/{}", index),
           "Fly there and launch it. Ctrl-click pins it for comparison.");
  ImGui::PopID();

  WindowCanvas canvas;
  const Rect thumbnail{corner, corner + side};
  const Swing swing{"", ink::accent, &found.study, &found.study.track};
  canvas.fill(thumbnail, ink::well);
  Rig(canvas, thumbnail.inset(-0.03F * side), {&swing, 1})
      .draw_path(swing, 0, orbit.half_period, false);
  const Scene& scene = session.map.scene();
  const auto angle = [&](double value) {
    return short_number(scene.angle_unit == AngleUnit::degrees ? glm::degrees(value) : value);
  };
  const Point left = corner + Point(side + 0.6F * em(), 0.15F * em());
  canvas.label(left, {0, 0}, fmt::format("{}.  period {:.3f} s", index + 1, orbit.period()),
               ink::text);
  canvas.label(left + Point(0, 1.1F * em()), {0, 0},
               fmt::format("from {}, {}", angle(orbit.start.x), angle(orbit.start.y)), ink::dim);
  canvas.label(left + Point(0, 2.2F * em()), {0, 0},
               "stability index " + short_number(orbit.index, 3), ink::dim);

  if (clicked && ImGui::GetIO().KeyCtrl) {
    session.pins.add(session.map, start_of(orbit), fmt::format("Island {}", index + 1));
    session.launch.close();
    session.pins.show(session.map);
  } else if (clicked) {
    session.pins.is_open = false;
    session.islands.visit(index, session.map, session.launch);
  }
}

}  // namespace

void draw_islands_tab(Session& session) {
  const std::size_t pins = session.map.scene().pins.size();
  heading("Compare");
  if (pins == 0) {
    paragraph("Pin pendulums to compare them: Ctrl-click the map or an island below.");
  } else if (button(fmt::format("Compare {} pinned###compare", pins).c_str(),
                    "Swing them on one clock (C)", -1)) {
    session.pins.show(session.map);
  }

  heading("Islands of stability");
  if (const std::string obstacle = island_obstacle(session.map.scene()); !obstacle.empty()) {
    return paragraph(obstacle, ink::warning);
  }
  search_rows(session);
  const std::size_t count = session.islands.found().size();
  if (count == 0) {
    return paragraph(
        "Out in the chaos, a few pendulums repeat one figure for ever, and their neighbours stay "
        "close by. The finder looks for them.");
  }
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{} found, the far-out ones first", count), ink::dim);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - std::round(1.7F * em()));
  if (icon_button(Icon::cross, "clear islands", "Clear the list and the marks on the map")) {
    return session.islands.clear();
  }
  ImGui::BeginChild("found");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      island_row(session, static_cast<std::size_t>(i));
  }
  ImGui::EndChild();
}

}  // namespace swingmap::ui
