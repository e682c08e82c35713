#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/compute/linear/modes.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

/// In radians or metres.
constexpr double played_size = 0.15;

/// The modes of the scene that was last asked about.
struct Known {
  std::optional<Scene> scene;
  Modes modes;
  std::string why_none;

  void update(const Scene& now) {
    if (scene == now) return;
    *this = {now, {}, {}};
    try {
      modes = modes_of(now);
    } catch (const InputError& error) {
      why_none = error.what();
    }
  }
};

/// A pendulum in the mode's pose, or for a chain a bar for how far each mass moves.
void draw_mode_shape(Rect box, const Scene& scene, const Modes& modes, std::size_t index) {
  WindowCanvas canvas;
  canvas.fill(box, ink::well);
  if (scene.model->layout == Layout::chain) {
    const std::vector<double>& shape = modes.modes[index].shape;
    const Rect inner = box.inset(0.3F * em());
    canvas.line(inner.at({0, 0.5F}), inner.at({1, 0.5F}), ink::grid, canvas.hair());
    for (std::size_t i = 0; i < shape.size(); ++i) {
      const Point foot = inner.part(static_cast<int>(i), {shape.size(), 1}).middle();
      const Point head = foot - Point(0, shape[i] * inner.size().y / 2);
      canvas.line(foot, head, pin_colour(i), 2 * canvas.hair());
      if (shape.size() < 12) canvas.disc(head, 0.2F * em(), pin_colour(i));
    }
    return;
  }
  const Study pose = pose_of(centred_on(scene, modes.start_of(index, 0.55)));
  const Swing swing{"", ink::warning, &pose, &pose.track, true};
  // It hangs, so the upper half of its reach is left out.
  canvas.clip(box);
  Rig(canvas, !scene.model->has.arms ? box : Rect{box.at({-1, -0.85F}), box.at({2, 1.05F})},
      {&swing, 1})
      .draw_arms(swing, 0);
  canvas.unclip();
}

void play(Session& session, const Modes& modes, std::size_t index) {
  Assignments start = modes.start_of(index, played_size);
  const Model& model = *session.map.scene().model;
  if (model.layout == Layout::chain) {
    session.map.edit([&](Scene& scene) {
      std::erase_if(scene.values,
                    [](const auto& entry) { return place_in_chain(entry.first).has_value(); });
      for (const char* name : {"x", "v", "drive", "base"}) scene.values.erase(name);
      scene.values.merge(start);
    });
    return session.map.playback.restart();
  }
  for (const Variable& variable : model.variables.first(model.state_size))
    start.try_emplace(std::string(variable.name));
  // The modes are those of the view's centre.
  for (std::size_t axis = 0; axis < 2; ++axis)
    start.try_emplace(session.map.scene().axes.at(axis), centre_along(session.map.scene(), axis));
  session.map.holds_source = false;
  session.pins.is_open = session.exporter.is_open = false;
  session.launch.start(std::move(start));
  if (const double hertz = modes.modes[index].frequency; hertz > 0)
    session.launch.mode = {index + 1, 1 / hertz};
}

}  // namespace

void draw_mode_list(Session& session, bool open_at_first) {
  if (!fold("Natural modes", "Small vibrations about the rest position, each at one frequency",
            open_at_first))
    return;
  static Known known;
  known.update(session.map.scene());
  if (!known.why_none.empty()) return paragraph(known.why_none, ink::warning);
  for (std::size_t i = 0; i < known.modes.modes.size(); ++i) {
    const double hertz = known.modes.modes[i].frequency;
    const Point corner = from_imgui(ImGui::GetCursorScreenPos());
    const Point size = glm::round(Point(5, 3) * em());
    const bool clicked =
        list_entry(fmt::format("mode/{}", i + 1), "Play this natural vibration", {0, size.y});
    if (!ImGui::IsItemVisible()) continue;
    draw_mode_shape({corner, corner + size}, session.map.scene(), known.modes, i);
    const Point left = corner + Point(size.x + 0.6F * em(), size.y / 2);
    WindowCanvas canvas;
    canvas.label(left, {0, 1}, fmt::format("Mode {}: {} Hz", i + 1, short_number(hertz)),
                 ink::text);
    canvas.label(left, {0, -0.1F},
                 known.modes.is_damped
                     ? "damping ratio " + short_number(known.modes.modes[i].damping_ratio, 2)
                     : short_number(two_pi * hertz) + " rad/s",
                 ink::dim);
    if (clicked) return play(session, known.modes, i);
  }
}

}  // namespace swingmap::ui
