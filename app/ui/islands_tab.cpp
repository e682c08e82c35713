#include "app/ui/map_marks.hpp"
#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

void search_rows(Session& session) {
  IslandSearch& islands = session.islands;
  if (islands.is_searching()) {
    if (job_row("Looking for islands", islands.progress(), "Stop", "Give up the search"))
      islands.cancel();
  } else if (button("Find islands in this view",
                    "It takes about half a minute for the whole map (I)", -1)) {
    islands.search(session.map, session.history);
  }
}

void search_options(Session& session) {
  IslandSearch& islands = session.islands;
  if (!fold("Search options", "")) return;
  row("Periods to");
  if (const auto longest = slider("longest period", islands.longest_period, {2, 60},
                                  fmt::format("{:.0f} s", islands.longest_period),
                                  "Longer periods find more, smaller islands, and take longer"))
    islands.longest_period = std::round(*longest);
  if (!islands.found().empty() && button("Clear the list", "Undo brings it back", -1))
    islands.clear(session.map, session.history);
}

void island_card(Session& session, std::size_t index) {
  const IslandGroup& island = session.islands.found()[index];
  const bool is_chosen = session.islands.chosen == index;
  const float side = std::round(5.2F * em());
  const Point corner = from_imgui(ImGui::GetCursorScreenPos());
  ImGui::PushID(static_cast<int>(index));
#if IMGUI_VERSION_NUM < 18970
  constexpr ImGuiSelectableFlags under_others = ImGuiSelectableFlags_AllowItemOverlap;
#else
  constexpr ImGuiSelectableFlags under_others = ImGuiSelectableFlags_AllowOverlap;
#endif
  const bool clicked = ImGui::Selectable("", is_chosen, under_others, {0, side});
  describe(fmt::format("island/{}", index), "Fly there and watch it swing");
  const ImVec2 next = ImGui::GetCursorScreenPos();

  WindowCanvas canvas;
  const Rect figure{corner, corner + side};
  canvas.fill(figure, ink::well);
  if (const Study* const path = session.islands.path(index)) {
    const Swing swing{"", ink::warning, path, &path->track};
    Rig(canvas, figure, {&swing, 1}).draw_path(swing, 0, island.period / 2, false);
  }
  const Point left = corner + Point(side + 0.6F * em(), 0.35F * em());
  draw_island_number(canvas, left + Point(0.75F, 0.5F) * em(), index, is_chosen);
  canvas.label(left + Point(2 * em(), 0), {0, 0}, fmt::format("Repeats in {:.3g} s", island.period),
               ink::text);
  if (!island.far_out)
    canvas.label(left + Point(0, 1.5F * em()), {0, 0}, "Near the calm middle", ink::dim);

  const bool is_compared = session.dock() == Session::Dock::compare &&
                           std::ranges::any_of(session.map.scene().pins, [&](const Pin& pin) {
                             return session.islands.island_of(pin) == index;
                           });
  ImGui::SetCursorScreenPos(to_imgui(glm::round(left + Point(0, 3 * em()))));
  const bool compares = button(is_compared ? "Remove###compare" : "Compare###compare",
                               is_compared ? "Take it out of the comparison"
                                           : "Put it beside others, with a close-up of its shore",
                               6 * em());
  landmarks()[fmt::format("island/{}/compare", index)] = last_item();
  ImGui::SetCursorScreenPos(next);
  ImGui::Dummy({0, 0});
  ImGui::PopID();
  if (compares || (clicked && ImGui::GetIO().KeyCtrl)) return session.toggle_comparing(index);
  if (clicked) session.visit_island(index);
}

void welcome() {
  ImGui::Spacing();
  headline("Every pixel is a pendulum", ink::text);
  paragraph(
      "Its place says how it started, and its colour says where it is now. Point at the map to see "
      "one swing, and click to study it.");
  heading("Islands of stability");
  paragraph(
      "Out in the chaos, a few pendulums draw one figure for ever, and their neighbours stay close "
      "by.");
}

}  // namespace

void draw_islands_tab(Session& session) {
  if (session.islands.found().empty()) welcome();
  ImGui::Spacing();
  if (const std::string obstacle = island_obstacle(session.map.scene()); !obstacle.empty()) {
    paragraph(obstacle, ink::warning);
  } else {
    if (button("Take me to a shore",
               "An island's shore carries buds, and each bud has buds of its own", -1,
               session.shores.trail().empty() && session.islands.found().empty()))
      session.shores.go_to_nearest();
    if (!session.shores.death.empty()) paragraph(session.shores.death, ink::warning);
    search_rows(session);
    search_options(session);
  }
  const std::size_t pins = session.map.scene().pins.size();
  const std::size_t count = session.islands.found().size();
  // The line keeps its height, so that the cards stay under the mouse.
  ImGui::AlignTextToFramePadding();
  if (count == 0) {
    text("");
  } else {
    checkbox(fmt::format("Mark all {}###marks", count).c_str(), session.islands.are_marked,
             "Show the islands' numbers on the map");
  }
  if (pins > 0 && session.dock() != Session::Dock::compare) {
    ImGui::SameLine(count == 0 ? 0 : 8 * em(), 0);
    if (button(fmt::format("Compare {} pinned###compare", pins).c_str(),
               "Swing them on one clock (C)", -1))
      session.compare();
  }
  if (count == 0) return;
  ImGui::BeginChild("found");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      island_card(session, static_cast<std::size_t>(i));
  }
  ImGui::EndChild();
}

}  // namespace swingmap::ui
