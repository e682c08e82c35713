#include "app/ui/panels.hpp"
#include "core/base/text.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

void start_field(Session& session, const Scene& scene, std::size_t index, float width) {
  const Variable& variable = scene.model->variables[index];
  const Model& model = *scene.model;
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(variable.label,
       model.has.arms && index < 2 * model.angles.size() ? arm_colour(index / 2) : ink::dim);
  ImGui::SameLine(0, 0.3F * em());
  const bool degrees = variable.is_angle() && scene.angle_unit == AngleUnit::degrees;
  const Number value = value_of(scene, index);
  const std::string in_full = is_in_degrees(variable, scene.angle_unit)
                                  ? with_unit(variable, scene.angle_unit, big(value), 1e-12)
                                  : abridged(value.text(), 24);
  ImGui::SetNextItemWidth(std::max(em(), start + width - ImGui::GetCursorPosX() - 2.7F * em()));
  // Enough digits to tell it from the next cell, or in a deep view as many as fit.
  const glm::dvec2 cell = View(session.map.scene()).cell;
  const auto typed = field(
      fmt::format("launch/{}", variable.name),
      as_editable(variable, scene.angle_unit, value,
                  std::clamp(std::min(cell.x, cell.y) / 4, 1e-7, 1e-3)),
      fmt::format("{}. It is exactly {}. Type a value to launch that.", variable.help, in_full));
  ImGui::SameLine(0, 0.3F * em());
  text(degrees ? "" : shown_unit(variable, scene.angle_unit), ink::dim);
  if (!typed) return;
  trying(session.notices, [&] {
    Assignments values = session.launch.values();
    assign(values, model, variable.name, as_entered(variable, scene.angle_unit, *typed));
    session.launch.start(values);
  });
}

void start_fields(Session& session) {
  const Scene scene = centred_on(session.map.scene(), session.launch.values());
  const float half = share_of_line(2);
  for (std::size_t i = 0, shown = 0; i < scene.model->variables.size(); ++i) {
    if (i >= scene.model->shown_size &&
        !session.launch.values().contains(scene.model->variables[i].name))
      continue;
    if (shown++ % 2 == 1) ImGui::SameLine(half + 0.4F * em());
    start_field(session, scene, i, half);
  }
}

void company_buttons(Session& session) {
  Launch& launch = session.launch;
  const float third = share_of_line(3);
  if (session.map.plan().is_deep()) {
    // A twin so far off would part at once.
    if (button("Neighbour", "Watch it part from the pendulum of the next cell", third))
      return session.compare_with_neighbour();
  } else if (button("Add a twin",
                    !session.map.scene().model->has.arms
                        ? "A second one that starts a hair's breadth away"
                        : "A second pendulum that starts a thousandth of a degree away",
                    third, launch.shows_twin)) {
    launch.shows_twin = !launch.shows_twin;
    launch.shows_cloud = false;
    launch.replay();
  }
  ImGui::SameLine();
  if (button("Add a crowd", "Release a hundred neighbours from within one cell together", third,
             launch.shows_cloud)) {
    launch.shows_cloud = !launch.shows_cloud;
    launch.shows_twin = false;
    launch.replay();
  }
  ImGui::SameLine();
  if (button("Compare", "Pin this pendulum, and swing it beside any others that you pin", third))
    session.compare_launched();
}

void snap_row(Session& session) {
  // Periodic orbits are found in doubles, which can't place one in a deep view.
  if (session.map.plan().is_deep() || !island_obstacle(session.map.scene()).empty()) return;
  if (session.islands.is_searching())
    return ImGui::ProgressBar(static_cast<float>(session.islands.progress()), {-FLT_MIN, 0},
                              "Searching");
  if (button("Find the nearest repeating orbit", "Move to the nearest stable periodic orbit", -1))
    session.islands.snap(session.map, session.launch);
}

std::vector<Plot> plots_of(const Launch& launch, const Swing& swing, TimeSpan span,
                           AngleUnit unit) {
  const Model& model = *swing.study->model;
  const auto named = [&](std::string_view name, const Plot& plot) {
    return Swing{std::string(name), arm_colour(plot.series.size()), swing.study, swing.track};
  };
  std::vector<Plot> plots;
  for (const VariableGroup& group : variable_groups(model, unit)) {
    Plot& plot = plots.emplace_back(time_plot(group.title, span));
    for (const std::size_t i : group.members)
      plot.series.push_back(time_series(named(model.variables[i].label, plot), i, span, unit));
    if (launch.map_run() != nullptr && launch.shows_map_run)
      plot.mark = {launch.map_run()->parts_at, plots.size() == 1 ? "true until here" : ""};
  }
  std::vector<std::array<std::size_t, 2>> pairs = phase_pairs(model);
  if (pairs.empty()) return plots;
  Plot phase{plots[0].y_title, plots.size() > 1 ? plots[1].y_title : ""};
  // Only arms are sure to share their units.
  if (model.angles != model.watched || !model.speeds[pairs[0][0]]) {
    const auto title = [&](std::size_t i) {
      return title_of(model.variables[i].label, model.variables[i], unit);
    };
    pairs.resize(1);
    phase = {title(pairs[0][0]), title(pairs[0][1])};
  }
  for (const auto& pair : pairs)
    phase.series.push_back(phase_series(named("", phase), pair, span, unit));
  plots.insert(plots.begin() + 1, phase);
  return plots;
}

Plot energy_plot(const Launch& launch, const Swing& swing, TimeSpan span) {
  const Model& model = *swing.study->model;
  const char* const what =
      model.is_lossy(model.constants(swing.study->values)) ? "energy change" : "energy drift";
  Plot plot = time_plot(titled(launch.is_stirred() ? "energy, were the source always here" : what,
                               model.energy_unit()),
                        span);
  plot.series.push_back(energy_series({"", ink::text, swing.study, swing.track}, span));
  return plot;
}

/// The run that is shown, over the seconds that are plotted. It needs the study.
std::pair<Swing, TimeSpan> plotted(const Launch& launch) {
  const Study& study = *launch.study();
  return {{"", ink::warning, &study, launch.shown_track()},
          TimeSpan::following(launch.clock.time(),
                              std::min(launch.clock.end(), 1000 * study.track.interval))};
}

void accuracy_rows(Launch& launch, bool deep) {
  const Verdict& verdict = launch.study()->verdict;
  if (verdict.kind != Verdict::Kind::unknown && verdict.kind != Verdict::Kind::runs_away)
    paragraph(fmt::format("Its Lyapunov exponent, over {}, is {} a second.",
                          rough_duration(verdict.followed), short_number(verdict.exponent, 3)));
  const MapRun* const run = launch.map_run();
  if (run == nullptr) return;
  paragraph(fmt::format(
      "This pendulum is run {}. The map is quicker and rougher ({}), and its pixel stays true {}.",
      deep ? "with every digit" : "very accurately", run->method,
      run->parts_at == never ? fmt::format("for all {:g} s", launch.clock.end())
                             : "for " + clock_text(run->parts_at, 1)));
  checkbox("Show the map's own run", launch.shows_map_run, "Just as the map computes this pixel");
}

/// Says whether the panel is to close.
bool verdict_rows(const Launch& launch) {
  constexpr Rgba regular_colour = rgb(0x7ee08a);
  const Study* const study = launch.study();
  std::string title = launch.is_held() ? "Let go to release it" : "Following it…";
  std::string meaning;
  Rgba colour = ink::dim;
  if (launch.is_stirred()) {
    title = "Stirred";
    meaning = "The source stays where the cursor leaves it.";
  } else if (launch.mode && !launch.is_held()) {
    title =
        fmt::format("Mode {}: every {} s", launch.mode->number, short_number(launch.mode->period));
    meaning = "In a small swing of this shape, every part keeps to that one period.";
    colour = regular_colour;
  } else if (study != nullptr && !launch.is_held()) {
    title = study->verdict.headline(study->period);
    meaning = study->verdict.meaning(study->period.has_value());
    colour = study->verdict.kind == Verdict::Kind::chaotic ||
                     study->verdict.kind == Verdict::Kind::runs_away
                 ? ink::warning
                 : regular_colour;
  }
  // Its height is fixed, so that the pendulum does not jump under the mouse.
  const float below = ImGui::GetCursorPosY() + std::round(4.3F * em());
  const bool closes = dock_title(title, colour);
  paragraph(meaning);
  ImGui::SetCursorPosY(below);
  return closes;
}

}  // namespace

void draw_launch_plots(const Session& session, Rect rect) {
  if (session.launch.study() == nullptr) return;
  const auto [swing, span] = plotted(session.launch);
  std::vector<Plot> plots = plots_of(session.launch, swing, span, session.map.scene().angle_unit);
  WindowCanvas canvas;
  // The portrait comes second. If there is room, it stands beside those against time.
  if (plots.size() > 1 && rect.size().x > 1.3F * rect.size().y) {
    const float split = rect.max.x - std::min(0.42F * rect.size().x, 1.2F * rect.size().y);
    draw_plot(canvas, {{split, rect.min.y}, rect.max}, plots[1]);
    plots.erase(plots.begin() + 1);
    rect.max.x = split;
  }
  const auto count = static_cast<int>(plots.size());
  const glm::ivec2 grid = count > 3 ? glm::ivec2(2, (count + 1) / 2) : glm::ivec2(1, count);
  for (int i = 0; i < count; ++i) draw_plot(canvas, rect.part(i, grid), plots[i]);
}

void draw_launch_panel(Session& session, Controls& controls) {
  Launch& launch = session.launch;
  if (verdict_rows(launch)) return launch.close();
  const float spare = std::max(ImGui::GetWindowHeight() - 18 * em(), 10 * em());
  if (controls.stage_fills) {
    ImGui::Dummy({rest_of_line(), std::round(spare)});
    draw_launch_plots(session, last_item());
  } else {
    draw_launch_stage(session, controls, std::min(spare, ImGui::GetWindowWidth() - em()));
  }
  transport("launch", launch.clock);
  timeline("launch", launch.clock, icon_width() + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - icon_width());
  if (icon_button(
          Icon::expand, "launch/fill",
          controls.stage_fills ? "Back to the map (Esc)" : "Let the pendulum fill the window"))
    controls.stage_fills = !controls.stage_fills;
  company_buttons(session);
  if (!launch.is_open()) return;
  start_fields(session);
  snap_row(session);
  if (launch.study() == nullptr ||
      !fold("Energy and accuracy", "How far this run and the map's can be trusted"))
    return;
  accuracy_rows(launch, session.map.plan().is_deep());
  if (!launch.study()->model->has.energy) return;
  const auto [swing, span] = plotted(launch);
  ImGui::Dummy({rest_of_line(), std::round(8 * em())});
  WindowCanvas canvas;
  draw_plot(canvas, last_item(), energy_plot(launch, swing, span));
}

}  // namespace swingmap::ui
