#include "app/ui/volume_view.hpp"

#include <fmt/format.h>

#include <glm/glm.hpp>

#include "app/ui/hover_card.hpp"
#include "app/ui/map_marks.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/angles.hpp"

namespace swingmap::ui {

void steer_volume(LiveMap& map, glm::dvec2 turn, double zoom) {
  map.edit([&](Scene& scene) {
    const auto in_degrees = [](double angle) {
      return Number::parse(fmt::format("{:.2f}deg", glm::degrees(angle)));
    };
    scene.turn = {in_degrees(wrapped(scene.turn[0].value() + turn.x)),
                  in_degrees(std::clamp(scene.turn[1].value() + turn.y, -pi / 2, pi / 2))};
    scene.volume_zoom = Number::parse(
        fmt::format("{:.4g}", std::clamp(scene.volume_zoom.value() * zoom, 0.25, 64.0)));
  });
}

bool steer_by_mouse(LiveMap& map, Rect rect) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 moved = from_imgui(io.MouseDelta);
  const bool turns = ImGui::IsItemActive() &&
                     ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0.3F * em()) &&
                     moved != glm::dvec2(0);
  if (turns) steer_volume(map, moved * 3.0 / static_cast<double>(rect.size().y), 1);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    steer_volume(map, {0, 0}, std::pow(1.15, io.MouseWheel));
  return turns;
}

void VolumeView::handle_mouse(Session& session, Rect rect) {
  const ImGuiIO& io = ImGui::GetIO();
  has_turned_ = steer_by_mouse(session.map, rect) || (has_turned_ && !ImGui::IsItemActivated());
  if (!ImGui::IsItemHovered()) return;
  if (!shown_ || (ImGui::IsItemActive() && has_turned_)) return;
  const auto cell = VolumeCamera(session.map.scene(), rect.size())
                        .pick(voxels_, from_imgui(io.MousePos) - rect.min);
  if (!cell) return;
  const double* const values = shown_->values->at(*cell);
  draw_hover_card(session.preview, *shown_,
                  {*cell, {values, values + shown_->values->channels}, true}, rect);
  if (ImGui::IsItemDeactivated() && !has_turned_)
    session.pick_cell(shown_->plan(), *cell, io.KeyCtrl);
}

void VolumeView::refresh(const LiveMap& map, Rect rect) {
  const std::shared_ptr<const MapFrame>& shown = map.shown();
  if (!shown || !shown->values || !shown->plan().scene.volume ||
      !map.colouring()->can_paint(shown->plan().scene))
    return;
  const bool repaints = !shown_ || shown->values != shown_->values || map.colouring() != colouring_;
  if (repaints) {
    shown_ = shown;
    colouring_ = map.colouring();
    voxels_.paint(shown->plan(), *colouring_, shown->time(), 0, *shown->values);
  }
  const bool is_edited =
      std::exchange(revision_, map.navigator.revision()) != map.navigator.revision();
  picture_.refresh(rect, repaints || is_edited, [&](Image& image, bool /*is_final*/) {
    VolumeCamera(map.scene(), rect.size()).render(voxels_, image);
  });
}

void VolumeView::draw(Session& session, Rect rect) {
  handle_mouse(session, rect);
  refresh(session.map, rect);
  const Scene& scene = session.map.scene();
  WindowCanvas canvas(WindowCanvas::Ground::map);
  picture_.draw(rect);
  const VolumeCamera camera(scene, rect.size());
  if (session.preferences.show_axes) camera.draw_edges(canvas, rect.min, scene);

  const auto place = [&](const Assignments& values) {
    const Values middle = centre_of(scene).values;
    const Values own = centre_of(centred_on(scene, values)).values;
    const auto share = [&](std::size_t i) {
      return (own[i] - middle[i]) / spans_of(scene)[0].value();
    };
    const std::array<std::size_t, 2> axes = centre_of(scene).axes;
    return rect.min +
           camera.project({share(axes[0]), share(axes[1]), share(layer_axis(scene).value())});
  };
  draw_markers(canvas, session, place);
}

}  // namespace swingmap::ui
