#include <glm/glm.hpp>
#include "app/ui/panels.hpp"
#include "core/base/angles.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::ui {
namespace {

void draw_cloud(const Rig& rig, const Launch& launch) {
  const std::vector<Track>& cloud = *launch.cloud();
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    const Rgba colour = from_oklab(
        oklch(0.78F, 0.14F, 5.2F * static_cast<float>(i) / static_cast<float>(cloud.size())));
    rig.draw_ghost({"", colour, launch.study(), &cloud[i]}, launch.clock.time());
  }
}

constexpr Rgba twin_colour = rgb(0xf08adf);

void draw_twin(Canvas& canvas, Rect stage, const Rig& rig, const Launch& launch) {
  const Study& study = *launch.study();
  const Swing twin{"", twin_colour, &study, launch.twin()};
  const double now = launch.clock.time();
  draw_with_trail(rig, twin, now, 200 * study.track.interval);
  const bool in_degrees = study.model->angles == study.model->watched;
  const double gap =
      angle_gap(*study.model, study.track.at(now).data(), twin.track->at(now).data()) *
      (in_degrees ? 180 / pi : 1);
  canvas.label(stage.at({0, 1}) + Point(0.4F, -0.3F) * em(), {0, 1},
               fmt::format("The twin is {}{} away", short_number(gap, gap < 10 ? 2 : 3),
                           in_degrees ? "°" : ""),
               twin_colour);
}

Number round_angle(double angle, AngleUnit unit) {
  return Number::parse(unit == AngleUnit::degrees
                           ? fmt::format("{:.1f}deg", glm::degrees(wrapped(angle)))
                           : fmt::format("{:.3f}", wrapped(angle)));
}

/// Takes the bob nearest the mouse, in the start's pose or else in the one that is swinging by.
void grab_bob(Session& session, Controls& controls, const Rig& rig, const Swing& pose,
              const Swing& moving) {
  const Point mouse = mouse_place();
  const double now = session.launch.clock.time();
  float least = 2.5F * em();
  const Swing* grabbed = nullptr;
  for (const Swing* swing : {&pose, &moving}) {
    const std::vector<Point> joints = rig.joints(*swing, now);
    for (std::size_t i = 1; i < joints.size(); ++i) {
      if (!(glm::distance(joints[i], mouse) < least)) continue;
      least = glm::distance(joints[i], mouse);
      controls.held_bob = i - 1;
      grabbed = swing;
    }
  }
  if (grabbed == nullptr) return;
  const Model& model = *pose.study->model;
  Assignments values = session.launch.values();
  for (const std::size_t i : model.angles) {
    if (grabbed == &moving)
      values[std::string(model.variables[i].name)] =
          round_angle(moving.track->at(now)[i], session.map.scene().angle_unit);
  }
  session.launch.hold(values);
}

void drag_bob(Session& session, std::size_t bob, const Rig& rig, const Swing& pose) {
  const Model& model = *pose.study->model;
  Assignments values = session.launch.values();
  if (!ImGui::IsItemActive() || bob >= model.angles.size()) return session.launch.start(values);
  if (!ImGui::IsMousePosValid() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return;
  const glm::dvec2 arm = rig.metres_at(mouse_place()) - rig.metres_at(rig.joints(pose, 0)[bob]);
  values[std::string(model.variables[model.angles[bob]].name)] =
      round_angle(std::atan2(arm.x, -arm.y), session.map.scene().angle_unit);
  if (model.arm_style == ArmStyle::spring)
    values[fmt::format("r{}", bob + 1)] = Number::parse(
        fmt::format("{:.3g}", std::max(glm::length(arm), 1e-3 * model.reach(pose.study->values))));
  session.launch.hold(values);
}

}  // namespace

void draw_with_trail(const Rig& rig, const Swing& swing, double now, double seconds) {
  rig.draw_path(swing, std::max(0.0, now - seconds), now, true);
  rig.draw_arms(swing, now);
}

void draw_launch_stage(Session& session, Controls& controls, float height) {
  Launch& launch = session.launch;
  ImGui::InvisibleButton("stage", {rest_of_line(), std::round(height)});
  describe("launch/stage", "");
  const Rect stage = last_item();
  const Study start = pose_of(centred_on(session.map.scene(), launch.values()));
  const Swing pose{"", ink::warning, &start, &start.track, true};
  const Study* const study =
      launch.study() != nullptr && launch.study()->model == start.model ? launch.study() : nullptr;
  const Swing swing = study == nullptr ? pose
                                       : Swing{"", arm_colour(start.model->joined() - 1), study,
                                               launch.shown_track(), true};
  const double now = launch.clock.time();

  WindowCanvas canvas;
  canvas.fill(stage, ink::well);
  canvas.clip(stage);
  const Rig rig(canvas, stage, {&swing, 1});
  rig.draw_guides();
  const bool has_bobs = start.model->has.arms != nullptr;
  if (has_bobs && ImGui::IsItemHovered() && !launch.is_held()) {
    const std::vector<Point> joints = rig.joints(pose, 0);
    canvas.polyline(joints, ink::dim.faded(0.6F), canvas.hair());
    for (std::size_t i = 1; i < joints.size(); ++i)
      canvas.ring(joints[i], 0.8F * em(), arm_colour(i - 1), 1.5F * canvas.hair());
  }
  if (launch.is_held() || study == nullptr) {
    rig.draw_arms(pose, 0);
  } else if (launch.shows_cloud && launch.cloud() != nullptr) {
    draw_cloud(rig, launch);
  } else {
    if (launch.twin() != nullptr) draw_twin(canvas, stage, rig, launch);
    draw_with_trail(rig, swing, now, study->period.value_or(300 * study->track.interval));
  }
  if (has_bobs)
    canvas.label(stage.min + Point(0.4F, 0.3F) * em(), {0, 0},
                 has_source(*start.model) ? "The cursor pulls here" : "Drag a bob", ink::dim);
  canvas.unclip();
  if (!has_bobs) return;

  const Point tip = rig.joints(pose, 0).back();
  landmarks()["launch/bob"] = {tip - 1.0F, tip + 1.0F};
  if (launch.is_held()) return drag_bob(session, controls.held_bob, rig, pose);
  if (ImGui::IsItemActivated()) return grab_bob(session, controls, rig, pose, swing);
  if (has_source(*start.model) && ImGui::IsItemHovered() && has_mouse_moved())
    launch.stir(rig.metres_at(mouse_place()));
}

}  // namespace swingmap::ui
