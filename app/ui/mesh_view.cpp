#include "app/ui/mesh_view.hpp"

#include "app/ui/volume_view.hpp"
#include "app/ui/widgets.hpp"

namespace swingmap::ui {

void MeshView::handle_mouse(LiveMap& map, const MeshPicture& mesh, Rect rect) {
  constexpr double hand_size = 0.12;  // As a share of the picture's extent.
  const Point mouse = from_imgui(ImGui::GetMousePos());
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
  if (ImGui::IsMousePosValid())
    map.pull(mesh.metres_in(mouse - from_imgui(ImGui::GetIO().MouseClickedPos[0])));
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
  const bool is_edited =
      std::exchange(revision_, map.navigator.revision()) != map.navigator.revision();
  picture_.refresh(rect, is_new || is_edited,
                   [&](Image& image, bool is_final) { mesh.render(image, is_final ? 2 : 1); });
  WindowCanvas canvas(WindowCanvas::Ground::map);
  picture_.draw(rect);
  mesh.draw_marks(canvas, rect.min);
  handle_mouse(map, mesh, rect);
}

}  // namespace swingmap::ui
