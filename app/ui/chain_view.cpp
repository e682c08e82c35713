#include "app/ui/chain_view.hpp"

#include "app/ui/widgets.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap::ui {
namespace {

constexpr double plotted_seconds = 12;

}  // namespace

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
  const Point mouse = from_imgui(ImGui::GetMousePos());
  const std::optional<std::size_t> under = drawing_->mass_at(stage, shown_->values->values, mouse);
  if (held_ || (under && ImGui::IsItemHovered())) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated() && under) {
    held_ = under;
    map.take_hold({static_cast<double>(*under), 0}, 0);
  }
  if (!held_) return;
  if (ImGui::IsMousePosValid())
    map.pull(drawing_->metres_in(stage, mouse - from_imgui(ImGui::GetIO().MouseClickedPos[0])));
  if (ImGui::IsItemActive()) return;
  held_.reset();
  map.let_go();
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

}  // namespace swingmap::ui
