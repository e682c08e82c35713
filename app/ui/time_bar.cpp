#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::ui {
namespace {

void playback_line(LiveMap& map) {
  Playback& clock = map.playback;
  transport("map", clock);
  if (map.has_history()) {
    ImGui::AlignTextToFramePadding();
    return text(
        fmt::format("t = {:.1f} s. Time only runs forward here. R starts again.", clock.time()),
        ink::dim);
  }
  if (icon_button(Icon::step_back, "step back", "One step back (,)"))
    clock.step(-1, map.plan().dt.value());
  ImGui::SameLine();
  if (icon_button(Icon::step, "step", "One step on (.)")) clock.step(1, map.plan().dt.value());
  ImGui::SameLine();
  const std::string end_text = fmt::format("{:g}", clock.end());
  // A deep shore's timeline ends after millions of seconds.
  const float end_width = std::max(3.4F * em(), ImGui::CalcTextSize(end_text.c_str()).x + em());
  timeline("map", clock, 24.6F * em() + end_width);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text("of", ink::dim);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(end_width);
  const auto end = field("end time", end_text,
                         "Where the timeline ends, in seconds. Zooming is quicker at early times.");
  if (end) map.set("end-time", end->empty() ? usual_time(map.scene()).text() : *end);
  ImGui::SameLine();
  if (button("Longer", "Double the timeline and play on (E)", 0, clock.time() == clock.end()))
    map.extend();
  ImGui::SameLine();
  checkbox("Loop", clock.loops, "Start again at the end, instead of holding there");
  ImGui::SameLine();
  text("  Speed", ink::dim);
  ImGui::SameLine();
  if (const auto speed =
          slider("speed", clock.speed,
                 {Playback::least_speed, Playback::most_speed, SliderRange::Curve::log},
                 fmt::format("{:.{}f}×", clock.speed, clock.speed < 1 ? 2 : 1),
                 "Simulated seconds for each real second ([ and ])", 2.2F * em()))
    clock.speed = std::abs(*speed - 1) < 0.12 ? 1 : *speed;
}

/// The one thing that most needs saying about the map just now.
std::pair<std::string, Rgba> condition(const Session& session) {
  const LiveMap& map = session.map;
  const MapFrame* const shown = map.shown().get();
  if (!map.error().empty()) return {"Stopped", ink::error};
  if (shown == nullptr) return {"Starting", ink::dim};
  if (shown->blown_up > 0) {
    return {fmt::format(fmt::runtime(map.plan().kernel.adapts()
                                         ? "{} too fast to follow (magenta)"
                                         : "{} blew up (magenta): lower the time step"),
                        shown->blown_up),
            ink::warning};
  }
  if (shown->survey.doubtful) return {"Failed its full-precision check: may be wrong", ink::error};
  if (shown->survey.share < 1) {
    return {fmt::format("Full-precision survey: {:.0f}%", 100 * shown->survey.share), ink::accent};
  }
  if (session.is_diving()) return {"Autopilot: A or Space stops it", ink::accent};
  if (session.checkup.drift()) return {"May be inaccurate: see the Physics tab", ink::warning};
  if (map.playback.is_behind()) {
    return {fmt::format("Can't keep up: running at {:.2g}×", map.playback.achieved_speed()),
            ink::warning};
  }
  if (session.shores.is_carrying())
    return {fmt::format("Following the island: {:.0f}%", 100 * session.shores.progress()),
            ink::accent};
  if (!shown->is_complete() && shown->plan().kernel.map->deepens)
    return {shown->survey.sounding ? fmt::format("Deepening: {:.0f}%", 100 * shown->exact_share)
                                   : "Sounding the shore",
            ink::accent};
  if (!shown->is_complete())
    return {fmt::format("Catching up: {:.0f}%", 100 * shown->exact_share), ink::accent};
  if (shown->smoothing)
    return {fmt::format("Polishing: {:.0f}%", 100 * *shown->smoothing), ink::dim};
  if (session.shores.is_busy() && !session.shores.trail().empty())
    return {"Looking for its smaller islands", ink::accent};
  if (session.islands.is_searching())
    return {fmt::format("Searching for orbits: {:.0f}%", 100 * session.islands.progress()),
            ink::accent};
  if (map.plan().motionless) return {"All at rest: set a start angle under Physics", ink::warning};
  if (map.plan().blocky) return {"Too deep for this precision", ink::warning};
  if (map.plan().loses_nudge) return {"The nudge is lost in rounding: raise it", ink::warning};
  if (map.scene().volume)
    return {"Drag to turn, scroll to zoom, click to watch a pendulum", ink::dim};
  if (map.scene().model->layout == Layout::chain) return {"Drag a mass and let it go", ink::dim};
  if (map.scene().model->layout == Layout::mesh)
    return {"Drag it to pluck; drag beside it to turn; scroll to zoom", ink::dim};
  if (map.plan().kernel.coupled) return {"Drag to pluck; middle-drag to pan", ink::dim};
  if (map.holds_source) return {"Move to stir; click to drop the source", ink::dim};
  if (is_on_plane(map.scene())) return {"Click the source to pick it up", ink::dim};
  return {"Drag to move, scroll to zoom, click to watch a pendulum", ink::dim};
}

void status_line(const Session& session) {
  const LiveMap& map = session.map;
  const MapFrame* const shown = map.shown().get();
  const Size size = shown != nullptr ? shown->grid : map.plan().size();
  const std::optional<int> volume = map.scene().volume;
  const double zoom = volume ? map.scene().volume_zoom.value() : map.navigator.magnification();
  text(map.scene().model->is_drawn()
           ? ""
           : fmt::format("{} {}, zoom {}×",
                         volume ? fmt::format("{0} × {0} × {0}", *volume)
                                : fmt::format("{} × {}", size.columns, size.rows),
                         map.scene().model->layout == Layout::lattice ? "masses" : "pendulums",
                         short_number(zoom, 3)),
       ink::dim);
  const auto [words, colour] = condition(session);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x -
                                                            ImGui::CalcTextSize(words.c_str()).x));
  text(words, colour);
}

}  // namespace

void draw_time_bar(Session& session, Controls& controls, Rect rect) {
  begin_fixed("time bar", rect);
  ImGui::SetCursorPosY(std::round(0.4F * em()));
  playback_line(session.map);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - icon_width());
  if (icon_button(Icon::expand, "full screen",
                  controls.full_screen ? "Leave full screen (F11 or Esc)"
                                       : "Full screen, with the panel hidden (F11)"))
    controls.full_screen = !controls.full_screen;
  status_line(session);
  ImGui::End();
}

}  // namespace swingmap::ui
