#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::ui {
namespace {

void start_fields(Session& session) {
  const Scene scene = centred_on(session.map.scene(), session.launch.values());
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < scene.model->variables.size(); ++i) {
    if (i < scene.model->shown_size ||
        session.launch.values().contains(scene.model->variables[i].name)) {
      shown.push_back(i);
    }
  }
  const auto count = static_cast<float>(shown.size());
  const float beside_buttons = (ImGui::GetContentRegionAvail().x - 19.6F * em()) / count;
  const bool has_own_line = beside_buttons < 4.5F * em();
  const float each = has_own_line ? ImGui::GetContentRegionAvail().x / count : beside_buttons;
  for (const std::size_t i : shown) {
    const Variable& variable = scene.model->variables[i];
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(variable.label, ink::dim);
    ImGui::SameLine(0, 0.2F * em());
    ImGui::SetNextItemWidth(
        std::max(em(), start + each - ImGui::GetCursorPosX() - ImGui::GetStyle().ItemSpacing.x));
    const auto typed =
        field(fmt::format("launch/{}", variable.name), value_of(scene, i).text(),
              fmt::format("{}, in {}. Type a value to launch it.", variable.help, variable.unit));
    if (!has_own_line || i != shown.back()) ImGui::SameLine();
    if (!typed) continue;
    try {
      Assignments values = session.launch.values();
      assign(values, *scene.model, variable.name, Number::parse(*typed));
      session.launch.start(values);
    } catch (const InputError& error) {
      session.notices.error(error.what());
    }
  }
}

void action_buttons(Session& session) {
  Launch& launch = session.launch;
  if (button("Pin", "Keep this pendulum for comparison")) {
    session.pins.add(session.map, launch.values());
    session.notices.say("Pinned. Pin more, then press C or choose Compare on the Islands tab.");
  }
  ImGui::SameLine();
  if (button("Launch a cloud", "Release a hundred neighbours from within one cell together", 0,
             launch.shows_cloud)) {
    launch.shows_cloud = !launch.shows_cloud;
    launch.replay();
  }
  ImGui::SameLine();
  if (session.map.plan().is_deep()) {
    // Periodic orbits are found in doubles, which can't place one in a deep view.
    if (button("Neighbour", "Watch it part from the pendulum of the next cell", -1)) {
      session.compare_with_neighbour();
    }
    return;
  }
  if (!island_obstacle(session.map.scene()).empty()) return ImGui::NewLine();
  if (session.islands.is_busy())
    return ImGui::ProgressBar(static_cast<float>(session.islands.progress()), {-FLT_MIN, 0},
                              "Searching");
  if (button("Snap to orbit", "Move to the nearest stable periodic orbit", -1))
    session.islands.snap(session.map, launch);
}

void run_choice(Launch& launch, bool deep) {
  ImGui::SameLine();
  if (ImGui::RadioButton("Accurate", !launch.shows_map_run)) launch.shows_map_run = false;
  describe("accurate run", deep ? "Full precision throughout, with the map's own step"
                                : "Adaptive steps in double precision");
  ImGui::SameLine();
  if (ImGui::RadioButton("The map's run", launch.shows_map_run)) launch.shows_map_run = true;
  describe("map run", launch.map_run() != nullptr
                          ? "Just as the map computes this pixel: " + launch.map_run()->method
                          : "");
}

std::array<Plot, 4> plots_of(const Launch& launch, const Swing& swing, AngleUnit unit) {
  const Model& model = *swing.study->model;
  const TimeSpan span = TimeSpan::following(
      launch.clock.time(), std::min(launch.clock.end(), 1000 * swing.study->track.interval));
  std::array<Plot, 4> plots{
      time_plot(title_of("θ", model.variables[0], unit), span), Plot{},
      time_plot(title_of("ω", model.variables[1], unit), span),
      time_plot(launch.is_stirred() ? "energy, were the source always here (J)"
                : model.is_lossy(model.constants(swing.study->values)) ? "energy change (J)"
                                                                       : "energy drift (J)",
                span)};
  auto& [angles, phase, speeds, energy] = plots;
  phase.x_title = angles.y_title;
  phase.y_title = speeds.y_title;
  for (std::size_t arm = 0; arm < model.angles.size(); ++arm) {
    const auto named = [&](std::string_view name) {
      return Swing{std::string(name), arm_colour(arm), swing.study, swing.track};
    };
    angles.series.push_back(
        time_series(named(model.variables[2 * arm].label), 2 * arm, span, unit));
    speeds.series.push_back(
        time_series(named(model.variables[2 * arm + 1].label), 2 * arm + 1, span, unit));
    phase.series.push_back(phase_series(named(""), arm, span, unit));
  }
  energy.series.push_back(energy_series({"", ink::text, swing.study, swing.track}, span));
  if (launch.map_run() != nullptr) {
    angles.mark = {launch.map_run()->parts_at, "runs part"};
    speeds.mark = {launch.map_run()->parts_at, ""};
  }
  return plots;
}

void draw_cloud(const Rig& rig, const Launch& launch) {
  const std::vector<Track>& cloud = *launch.cloud();
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    const Rgba colour = from_oklab(
        oklch(0.78F, 0.14F, 5.2F * static_cast<float>(i) / static_cast<float>(cloud.size())));
    rig.draw_ghost({"", colour, launch.study(), &cloud[i]}, launch.clock.time());
  }
}

std::string verdict(const Launch& launch) {
  if (launch.is_stirred()) return "Stirred: the source stays where the cursor leaves it.";
  const MapRun* const run = launch.map_run();
  std::string words = launch.study()->period
                          ? fmt::format("Repeats every {:.4g} s. ", *launch.study()->period)
                          : "";
  if (run == nullptr) return words;
  if (run->parts_at == never)
    return words + fmt::format("The map's run of this pixel stays true for all {:g} s.",
                               launch.clock.end());
  return words + fmt::format("The map's run of this pixel parts from the accurate one at {:.2f} s.",
                             run->parts_at);
}

void draw_results(Launch& launch, AngleUnit unit) {
  const Rect room = take_room();
  const bool hovered = ImGui::IsItemHovered();
  const Study& study = *launch.study();
  const bool cheap = launch.shows_map_run && launch.map_run() != nullptr;
  const Swing swing{"", ink::warning, &study, cheap ? &launch.map_run()->track : &study.track};
  const double now = launch.clock.time();
  WindowCanvas canvas;
  const float side = std::min(room.size().y, 0.36F * room.size().x);
  const Rect stage{room.min, {room.min.x + side, room.max.y}};
  canvas.fill(stage, ink::well);
  const Rig rig(canvas, stage, {&swing, 1});
  rig.draw_guides();
  if (launch.shows_cloud && launch.cloud() != nullptr) {
    draw_cloud(rig, launch);
  } else {
    rig.draw_path(swing, std::max(0.0, now - study.period.value_or(300 * study.track.interval)),
                  now, true);
    rig.draw_arms(swing, now);
  }
  const Rect charts{{stage.max.x, room.min.y}, room.max};
  int pane = 0;
  for (const Plot& plot : plots_of(launch, swing, unit))
    draw_plot(canvas, charts.part(pane++, {2, 2}), plot);

  landmarks()["launch/stage"] = stage;
  if (!has_source(*study.model)) return;
  canvas.label(stage.at({0.5F, 1}), {0.5F, 1.1F}, "The cursor pulls here", ink::dim);
  const Point mouse = from_imgui(ImGui::GetMousePos());
  if (hovered && stage.holds(mouse) && from_imgui(ImGui::GetIO().MouseDelta) != Point(0))
    launch.stir(rig.metres_at(mouse));
}

}  // namespace

void draw_launch_window(Session& session, Rect map) {
  Launch& launch = session.launch;
  if (!launch.is_open()) return;
  // It opens over the half of the map that the marker is not in, and then stays put.
  static bool at_top = false;
  static int last_frame = -2;
  if (std::exchange(last_frame, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount()) {
    const Scene centred = centred_on(session.map.scene(), launch.values());
    at_top = session.map.navigator.frame().share_of(region_of(centred).centre).y > 0.55;
  }
  const Point size = glm::min(Point(58, 20) * em(), map.size() * Point(1, 0.52F) - em());
  const float top = at_top ? map.min.y + 2.8F * em() : map.max.y - size.y - 0.5F * em();
  const Point corner = glm::round(Point(map.middle().x - size.x / 2, top));
  bool open = true;
  const std::string title =
      (launch.study() != nullptr ? verdict(launch)
                                 : fmt::format("Launching: {:.0f}%", 100 * launch.progress())) +
      "###launch";
  if (begin_floating(title, open, {corner, corner + glm::round(size)}, map)) {
    start_fields(session);
    action_buttons(session);
    transport("launch", launch.clock);
    timeline("launch", launch.clock, 14 * em());
    run_choice(launch, session.map.plan().is_deep());
    if (launch.study() != nullptr) draw_results(launch, session.map.scene().angle_unit);
  }
  ImGui::End();
  if (!open) launch.close();
}

}  // namespace swingmap::ui
