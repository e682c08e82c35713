#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

/// Whether the map's pendulums have yet to part. Wide views are flat only for plainer reasons.
bool awaits_detail(const Session& session) {
  const LiveMap& map = session.map;
  const MapFrame* const shown = map.shown().get();
  return shown != nullptr && shown->request.plan.get() == &map.plan() &&
         map.navigator.magnification() > 100 && !session.pilot.is_diving() &&
         !map.navigator.is_locked() && !map.scene().volume && shown->is_flat;
}

void draw_caption(const char* words, Rect map) {
  ImGui::SetNextWindowPos(to_imgui(map.at({0.5F, 1}) - Point(0, 1.5F * em())), ImGuiCond_Always,
                          {0.5F, 1});
  ImGui::SetNextWindowSize({std::min(36 * em(), map.size().x - 2 * em()), 0});
  ImGui::Begin("caption", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
  headline(words, ink::text);
  text("Any key or click skips this.", ink::dim);
  ImGui::End();
}

/// The crumbs from an island down to the satellite in view.
void draw_trail(Session& session, Rect map) {
  ImGui::SetNextWindowPos(to_imgui(map.at({0.5F, 1}) - Point(0, 2 * em())), ImGuiCond_Always,
                          {0.5F, 1});
  ImGui::Begin("trail", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  for (std::size_t i = 0; i < session.shores.trail().size(); ++i) {
    const Bud& bud = session.shores.trail()[i].bud;
    const std::string name = i == 0 ? "Island" : fmt::format("×{}", bud.laps);
    if (i > 0) {
      text("›", ink::dim);
      ImGui::SameLine();
    }
    const std::string repeats =
        fmt::format("It repeats every {} s", short_number(bud.orbit.period()));
    if (button(fmt::format("{}###crumb {}", name, i).c_str(),
               i == 0 ? repeats : fmt::format("{}: {} laps of the one before", repeats, bud.laps),
               0, i + 1 == session.shores.trail().size()))
      session.shores.go_up(i);
    ImGui::SameLine();
  }
  if (session.shores.trail().size() > 1) {
    if (button("Compare###with parent",
               "Swing it beside the one before: the same figure, drawn several times over"))
      session.compare_with_parent();
    ImGui::SameLine();
  }
  if (button(session.is_diving() ? "Stop###dive" : "Dive###dive",
             "Fall from island to smaller island (A)"))
    session.toggle_autopilot();
  ImGui::End();
}

void deep_rows(Session& session, bool surveying, bool flat) {
  LiveMap& map = session.map;
  if (session.shores.is_leading()) {
    if (job_row("Looking for a shore", session.shores.progress(), "Stop###shore", "Give up"))
      session.shores.stop();
  } else if (session.shores.warns_of_stripes) {
    ImGui::AlignTextToFramePadding();
    text("This is open chaos: only stripes lie ahead.");
    ImGui::SameLine();
    if (button("Go to the nearest shore", "Islands' shores have new detail at every depth", 0,
               true))
      session.shores.go_to_nearest();
  }
  if (session.pilot.is_seeking()) {
    if (job_row("Studying this view", session.pilot.progress(), "Stop###detail", "Give up")) {
      session.pilot.stop();
    }
  } else if (surveying) {
    if (job_row("Surveying at full precision", map.shown()->survey.share, "Stop###survey",
                "Go back to the time that has been reached; the work so far is kept")) {
      map.playback.pause();
      map.playback.seek(map.shown()->survey.time);
    }
  } else if (flat) {
    text("These pendulums have not parted yet.");
    if (button("Run until detail appears", "Find when this view stops being one colour (D)", 0,
               true)) {
      session.pilot.run_until_detail(map);
    }
  }
}

}  // namespace

void draw_notices(Session& session, Rect map) {
  if (session.intro.is_running()) draw_caption(session.intro.caption(), map);
  if (!session.shores.trail().empty() && !session.exporter.is_open) draw_trail(session, map);
  std::vector<Notice>& shown = session.notices.shown;
  const std::string& stopped = session.map.error();
  const bool saving = session.snapshots.is_busy();
  const bool exporting = session.exporter.is_exporting() && !session.exporter.is_open;
  const bool surveying =
      session.map.shown() && session.map.shown()->survey.share < 1 && !session.pilot.is_diving();
  const bool flat = shown.empty() && awaits_detail(session);
  if (shown.empty() && stopped.empty() && !saving && !exporting && !surveying && !flat &&
      !session.pilot.is_seeking() && !session.shores.is_leading() &&
      !session.shores.warns_of_stripes)
    return;
  ImGui::SetNextWindowPos(to_imgui(map.min + Point(4.2F, 0.6F) * em()));
  ImGui::Begin("notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);

  ImGui::PushTextWrapPos(std::min(38 * em(), std::max(17 * em(), map.size().x - 14 * em())));
  if (!stopped.empty()) text(stopped, ink::error);
  for (const Notice& notice : shown) text(notice.text, notice.is_error ? ink::error : ink::text);
  ImGui::PopTextWrapPos();
  if (saving &&
      job_row("Saving", session.snapshots.progress(), "Cancel", "Stop; no file is left behind")) {
    session.snapshots.cancel();
  }
  if (exporting) draw_export_progress(session.exporter);
  deep_rows(session, surveying, flat);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsAnyItemHovered()) {
    shown.clear();
    session.shores.warns_of_stripes = false;
  }
  ImGui::End();
}

}  // namespace swingmap::ui
