#include "app/ui/stand_ins.hpp"

#include <glm/glm.hpp>

#include "app/ui/map_marks.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/angles.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap::ui {
namespace {

constexpr double plotted_seconds = 12;

/// Turns a volume or mesh as the last item is dragged, and magnifies it by the wheel. Says whether
/// it was turned.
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

void ChainView::take_in(const std::shared_ptr<const MapFrame>& shown) {
  const Plan& plan = shown->plan();
  if (!shown_ || shown_->request.plan != shown->request.plan) {
    drawing_.emplace(plan);
    response_ = response_plot(LinearChain(plan.scene), 400);
    const Values& values = plan.view.values;
    if (values[Chain::drive] != 0 || values[Chain::base] != 0)
      response_.mark = {values[Chain::omega] / two_pi, "drive"};
  }
  shown_ = shown;
  const double time = shown->time();
  const auto is_stale = [&](const ChainSample& sample) {
    return sample.time >= time || sample.time < time - plotted_seconds ||
           sample.state.size() != shown->values->values.size();
  };
  std::erase_if(samples_, is_stale);
  if (shown->is_complete()) samples_.push_back({time, shown->values->values});
}

void ChainView::handle_mouse(LiveMap& map, Rect stage) {
  const Point mouse = mouse_place();
  const std::optional<std::size_t> under = drawing_->mass_at(stage, shown_->values->values, mouse);
  if (is_holding_ || (under && ImGui::IsItemHovered()))
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated() && under) {
    is_holding_ = true;
    map.take_hold({static_cast<double>(*under), 0}, 0);
  }
  if (!is_holding_) return;
  if (ImGui::IsMousePosValid()) map.pull(drawing_->metres_in(stage, mouse - clicked_place()));
  is_holding_ = ImGui::IsItemActive();
  if (!is_holding_) map.let_go();
}

void ChainView::draw(LiveMap& map, Rect rect) {
  const std::shared_ptr<const MapFrame>& shown = map.shown();
  const bool is_a_chains = shown && shown->values &&
                           shown->plan().kernel.model->layout == Layout::chain &&
                           shown->plan().gives_state();
  if (is_a_chains && shown != shown_) take_in(shown);
  if (!shown_) return;

  // A hanging chain wants a tall stage, and a row a wide one.
  const bool tall = drawing_->hangs();
  const Rect room = rect.inset(0.5F * em());
  const Point split = room.at(tall ? Point(0.45F, 0) : Point(0, 0.5F));
  const Rect stage{room.min, tall ? Point(split.x, room.max.y) : Point(room.max.x, split.y)};
  handle_mouse(map, stage);
  landmarks()["chain/stage"] = stage;
  WindowCanvas canvas;
  const double now = shown_->time();
  canvas.fill(stage, ink::well);
  drawing_->draw(canvas, stage, shown_->values->values, now);
  const Rect charts{split + Point(0, tall ? 2 : 0.5F) * em(), room.max};
  const glm::ivec2 grid = tall ? glm::ivec2(1, 2) : glm::ivec2(2, 1);
  draw_plot(canvas, charts.part(0, grid),
            chain_time_plot(samples_, false, std::max(0.0, now - plotted_seconds),
                            std::max(now, plotted_seconds)));
  draw_plot(canvas, charts.part(1, grid), response_);
}

void MeshView::handle_mouse(LiveMap& map, const MeshPicture& mesh, Rect rect) {
  constexpr double hand_size = 0.12;  // As a share of the picture's extent.
  const Point mouse = mouse_place();
  const std::optional<std::size_t> under =
      ImGui::IsItemHovered() ? mesh.pick(mouse - rect.min, 1.6 * em()) : std::nullopt;
  if (is_holding_ || (under && !ImGui::IsItemActive()))
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (under && !ImGui::IsItemActive()) describe("map area", fmt::format("Point {}", *under + 1));
  if (ImGui::IsItemActivated() && under) {
    is_holding_ = true;
    map.take_hold({static_cast<double>(*under), 0}, hand_size * mesh.extent());
    map.playback.play();
  }
  if (!is_holding_) return void(steer_by_mouse(map, rect));
  if (ImGui::IsMousePosValid()) map.pull(mesh.metres_in(mouse - clicked_place()));
  is_holding_ = ImGui::IsItemActive();
  if (!is_holding_) map.let_go();
}

void MeshView::draw(LiveMap& map, Rect rect) {
  const std::shared_ptr<const MapFrame>& latest = map.shown();
  const bool is_new = latest && latest->values &&
                      latest->plan().kernel.model->layout == Layout::mesh &&
                      (!shown_ || latest->values != shown_->values);
  if (is_new) shown_ = latest;
  if (!shown_) return;
  const MeshPicture mesh(shown_->plan(), map.scene(), rect.size(), shown_->values->values);
  picture.refresh(rect, map.navigator.revision(), is_new,
                  [&](Image& image, bool is_final) { mesh.render(image, is_final ? 2 : 1); });
  WindowCanvas canvas(WindowCanvas::Ground::map);
  picture.draw(rect);
  mesh.draw_marks(canvas, rect.min);
  handle_mouse(map, mesh, rect);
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
  picture.refresh(rect, map.navigator.revision(), repaints, [&](Image& image, bool /*is_final*/) {
    VolumeCamera(map.scene(), rect.size()).render(voxels_, image);
  });
}

void VolumeView::draw(Session& session, Rect rect) {
  handle_mouse(session, rect);
  refresh(session.map, rect);
  const Scene& scene = session.map.scene();
  WindowCanvas canvas(WindowCanvas::Ground::map);
  picture.draw(rect);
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
