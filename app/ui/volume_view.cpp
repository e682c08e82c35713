#include "app/ui/volume_view.hpp"

#include <fmt/format.h>

#include <glm/glm.hpp>

#include "app/ui/hover_card.hpp"
#include "app/ui/map_marks.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/angles.hpp"

namespace swingmap::ui {
namespace {

/// While the picture keeps changing, it gets only as many rays as fit this time.
constexpr double seconds_a_picture = 0.012;
constexpr double still_seconds = 0.15;

}  // namespace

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

void VolumeView::handle_mouse(Session& session, Rect rect) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) has_turned_ = false;
  const glm::dvec2 moved = from_imgui(io.MouseDelta);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0.3F * em()) &&
      moved != glm::dvec2(0)) {
    has_turned_ = true;
    steer_volume(session.map, moved * 3.0 / static_cast<double>(rect.size().y), 1);
  }
  if (!ImGui::IsItemHovered()) return;
  if (io.MouseWheel != 0) steer_volume(session.map, {0, 0}, std::pow(1.15, io.MouseWheel));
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
  if (!shown || !shown->values || shown->plan().kernel.map != &maps::voxels ||
      !map.colouring()->can_paint(shown->plan().scene))
    return;
  const bool repaints = !shown_ || shown->values != shown_->values || map.colouring() != colouring_;
  if (repaints) {
    shown_ = shown;
    colouring_ = map.colouring();
    voxels_.paint(shown->plan(), *colouring_, shown->time(), 0, *shown->values);
  }
  const bool changed = repaints || revision_ != map.navigator.revision() || pixel_size_shown_ == 0;
  revision_ = map.navigator.revision();
  if (changed) since_change_.lap();
  if (!changed && (!is_rough() || since_change_.seconds() < still_seconds)) return;

  const glm::dvec2 size = rect.size();
  const double affordable = std::sqrt(size.x * size.y / (rays_a_second_ * seconds_a_picture));
  pixel_size_shown_ = changed ? std::clamp(std::ceil(affordable), 1.0, 8.0) : 1;
  image_ = Image(static_cast<int>(std::ceil(size.x / pixel_size_shown_)),
                 static_cast<int>(std::ceil(size.y / pixel_size_shown_)));
  const Stopwatch stopwatch;
  VolumeCamera(map.scene(), size).render(voxels_, image_);
  rays_a_second_ = glm::mix(rays_a_second_,
                            static_cast<double>(image_.pixels.size()) / stopwatch.seconds(), 0.1);
  texture_.upload(image_, true);
}

void VolumeView::draw(Session& session, Rect rect) {
  handle_mouse(session, rect);
  refresh(session.map, rect);
  const Scene& scene = session.map.scene();
  WindowCanvas canvas(WindowCanvas::Ground::map);
  if (pixel_size_shown_ > 0) texture_.draw(rect);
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
