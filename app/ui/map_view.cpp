#include "app/ui/map_view.hpp"

#include <glm/glm.hpp>

#include "app/ui/widgets.hpp"
#include "core/output/draw/map_axes.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::ui {
namespace {

constexpr double zoom_a_notch = 1.3;
/// The camera closes all but 1/e of the way in this many seconds.
constexpr double glide_seconds = 0.06;

glm::dvec2 share_of(Rect rect, Point point) {
  return glm::dvec2(point - rect.min) / glm::dvec2(rect.size());
}

std::optional<Cell> cell_under(const Plan& plan, const Region& camera, glm::dvec2 share) {
  const glm::dvec2 place = plan.view.region.share_of(camera.at(share));
  if (!(place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1)) return std::nullopt;
  return Cell{static_cast<int>(place.x * plan.size().columns),
              static_cast<int>(place.y * plan.size().rows)};
}

}  // namespace

void MapView::begin_gesture(Navigator& navigator) {
  if (!since_gesture_ || since_gesture_->seconds() > 0.6) navigator.remember();
  since_gesture_.emplace();
}

void MapView::glide(const Navigator& navigator, double seconds) {
  const Region& target = navigator.frame();
  const bool jumps = std::exchange(area_, navigator.area()) != navigator.area() ||
                     axes_ != navigator.scene().axes || drag_ == Drag::pan ||
                     camera_.rotation != target.rotation;
  axes_ = navigator.scene().axes;
  const glm::dvec2 offset = glm::abs(target.share_of(camera_.centre) - 0.5);
  const double zoom = std::log(target.span.x / camera_.span.x);
  const bool was_moving = moving_;
  moving_ = !jumps && std::max({offset.x, offset.y, std::abs(zoom)}) > 1.5e-3;
  if (!moving_) {
    camera_ = target;
    return;
  }
  // The first frame follows an idle spell of any length. Long flights go at a pace the eye can
  // follow.
  const double share = std::min(1 - std::exp(-(was_moving ? seconds : 0.016) / glide_seconds),
                                std::max(0.15, 0.5 / (std::abs(zoom) + 1e-9)));
  // Moving the centre in step with the span keeps the point that is zoomed about still.
  const double travel = std::abs(zoom) > 1e-6 ? std::expm1(share * zoom) / std::expm1(zoom) : share;
  for (int axis = 0; axis < 2; ++axis) {
    camera_.centre.at(axis) += (target.centre.at(axis) - camera_.centre.at(axis)) * travel;
    camera_.span[axis] *= std::pow(target.span[axis] / camera_.span[axis], share);
  }
}

void MapView::press(Session& session, Rect rect, Point mouse) {
  pressed_at_ = dragged_to_ = mouse;
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool boxes =
      ImGui::IsMouseDown(ImGuiMouseButton_Right) || (left && ImGui::GetIO().KeyShift);
  drag_ = boxes ? Drag::box : Drag::undecided;
  const Plan& plan = session.map.plan();
  if (left && crop_.take_hold(session, rect, mouse)) {
    drag_ = Drag::crop;
  } else if (const auto cell = cell_under(plan, camera_, share_of(rect, mouse));
             cell && plan.kernel.coupled && left && !boxes) {
    drag_ = Drag::pluck;
    // About a fingertip, at any zoom.
    session.map.take_hold({cell->column, cell->row},
                          1.6 * em() / session.map.navigator.shown_cell_size());
  } else if (const auto pin = pin_under(session.map.scene(), camera_, rect, mouse); pin && !boxes) {
    drag_ = Drag::pin;
    dragged_pin_ = *pin;
  }
}

void MapView::drag(Session& session, Rect rect, Point mouse) {
  LiveMap& map = session.map;
  if (mouse == dragged_to_ || !ImGui::IsMousePosValid()) return;
  if (drag_ == Drag::undecided) {
    if (glm::distance(mouse, pressed_at_) < 0.3F * em()) return;
    drag_ = Drag::pan;
    map.navigator.remember();
  }
  if (drag_ == Drag::crop) crop_.drag(session, rect, mouse);
  if (drag_ == Drag::pan) map.navigator.pan(mouse - dragged_to_);
  if (drag_ == Drag::pluck) {
    const Point moved = (mouse - pressed_at_) / (4 * em());
    map.pull(std::clamp(std::abs(moved.x) > std::abs(moved.y) ? moved.x : -moved.y, -3.0F, 3.0F));
  }
  if (drag_ == Drag::pin && dragged_pin_ < map.scene().pins.size()) {
    const std::array<Big, 2> point = camera_.at(glm::clamp(share_of(rect, mouse), 0.0, 1.0));
    map.edit([&](Scene& scene) {
      for (int axis = 0; axis < 2; ++axis) {
        assign(scene.pins[dragged_pin_].values, *scene.model, scene.axes.at(axis),
               number_near(point.at(axis),
                           big(std::min(camera_.span.x, camera_.span.y) / rect.size()[axis] / 4)));
      }
    });
  }
  dragged_to_ = mouse;
}

void MapView::release(Session& session, Rect rect, Point mouse) {
  LiveMap& map = session.map;
  const Drag ended = std::exchange(drag_, Drag::none);
  const bool moved = glm::distance(dragged_to_, pressed_at_) > 0.5F * em();
  if (ended == Drag::box && moved) {
    map.navigator.remember();
    session.notices.say(
        map.navigator.zoom_to(share_of(rect, pressed_at_), share_of(rect, dragged_to_)));
  }
  if (ended == Drag::pluck) map.let_go();
  if (ended == Drag::pin && !session.pins.is_open) session.compare();
  if (ended != Drag::undecided) return;
  const bool on_source = is_on_plane(map.scene()) &&
                         glm::distance(mouse, source_marker(map.scene(), camera_, rect)) < em();
  if (map.is_stirred() && (map.holds_source || on_source)) {
    map.holds_source = !map.holds_source;
  } else if (on_source) {
    map.start_stirring();
  } else if (const auto island = marks_.island_under(session, mouse)) {
    ImGui::GetIO().KeyCtrl ? session.toggle_comparing(*island) : session.visit_island(*island);
  } else if (const auto satellite = marks_.satellite_under(session, mouse)) {
    session.shores.go_down(*satellite);
  } else if (const auto cell = cell_under(map.plan(), camera_, share_of(rect, mouse))) {
    session.pick_cell(map.plan(), *cell, ImGui::GetIO().KeyCtrl);
  }
}

void MapView::handle_mouse(Session& session, Rect rect) {
  const Point mouse = mouse_place();
  if (ImGui::IsItemActivated() && !ignores_press_) press(session, rect, mouse);
  if (drag_ != Drag::none) drag(session, rect, mouse);
  if (drag_ != Drag::none && !ImGui::IsItemActive()) release(session, rect, mouse);
  if (session.map.holds_source && ImGui::IsItemHovered() && has_mouse_moved()) {
    const std::array<Big, 2> point = camera_.at(share_of(rect, mouse));
    session.map.edit([&](Scene& scene) {
      put_source(scene, {point[0].to_double(), point[1].to_double()});
    });
  }
  const float wheel = ImGui::GetIO().MouseWheel;
  if (wheel != 0 && ImGui::IsItemHovered()) {
    begin_gesture(session.map.navigator);
    session.notices.say(
        session.map.navigator.zoom(std::pow(zoom_a_notch, wheel), share_of(rect, mouse)));
  }
  // The two side buttons of a mouse.
  if (ImGui::IsMouseClicked(3)) session.map.travel(false);
  if (ImGui::IsMouseClicked(4)) session.map.travel(true);
}

void MapView::draw_key_clear_of_markers(const LiveMap& map, Rect rect) const {
  const Point size = key_size(*map.colouring()) * em();
  // A small map has no room to spare.
  if (rect.size().x < 4 * size.x || rect.size().y < 2.2F * size.y) return;
  const Rect room{rect.min + Point(3.6F, 0.6F) * em(), rect.max - size - Point(0.6F, 2.2F) * em()};
  for (const Point corner : {Point(1, 0), Point(1, 1), Point(0, 1), Point(0, 0)}) {
    const Point at = glm::round(room.at(corner));
    if (!map.scene().volume && marks_.are_hidden_by({at, at + size})) continue;
    WindowCanvas canvas(WindowCanvas::Ground::map);
    return draw_key(canvas, at, map.scene(), *map.colouring());
  }
}

void MapView::draw(Session& session, Rect rect, double seconds) {
  LiveMap& map = session.map;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  begin_fixed("map", rect);
  ImGui::PopStyleVar(2);
  ImGui::InvisibleButton("map", to_imgui(rect.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  describe("map area", "");
  map.readback.hovered.reset();
  const Model& model = *map.scene().model;
  if (model.layout != Layout::mesh) mesh_.picture.hide();
  if (!map.scene().volume) volume_.picture.hide();
  if (map.scene().volume || model.is_drawn()) {
    moving_ = false;
    axes_ = {};
    if (model.layout == Layout::chain) chain_.draw(map, rect);
    if (model.layout == Layout::mesh) mesh_.draw(map, rect);
    if (model.layout == Layout::pendulum) volume_.draw(session, rect);
  } else {
    draw_flat(session, rect, seconds);
  }
  if (session.preferences.show_key && !model.is_drawn() && !session.intro.is_running() &&
      !session.exporter.is_open)
    draw_key_clear_of_markers(map, rect);
  ignores_press_ = false;
  ImGui::End();
}

void MapView::draw_flat(Session& session, Rect rect, double seconds) {
  LiveMap& map = session.map;
  const bool hovered = ImGui::IsItemHovered();
  handle_mouse(session, rect);
  glide(map.navigator, seconds);

  WindowCanvas canvas(WindowCanvas::Ground::map);

  picture_.draw(map, camera_, rect);
  marks_.draw(canvas, session, camera_, rect);
  if (session.preferences.show_axes && !session.intro.is_running())
    draw_axes(canvas, rect, map.scene(), camera_, true);
  CropFrame::draw(canvas, session, rect);
  if (drag_ == Drag::pluck) canvas.line(pressed_at_, dragged_to_, ink::text, 2 * canvas.hair());
  if (drag_ == Drag::box) {
    const Rect box{glm::min(pressed_at_, dragged_to_), glm::max(pressed_at_, dragged_to_)};
    const std::array<Point, 5> outline{box.min, box.at({1, 0}), box.max, box.at({0, 1}), box.min};
    canvas.fill(box, ink::text.faded(0.15F));
    canvas.polyline(outline, ink::text, canvas.hair());
  }
  if (const auto under = hovered ? marks_.satellite_under(session, mouse_place()) : std::nullopt) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return ImGui::SetTooltip(
        "A smaller island, which repeats after %d laps of this one. Click to go there.",
        session.shores.satellites()[*under].laps);
  }
  if (hovered && drag_ == Drag::none && map.shown() && !map.holds_source &&
      !session.intro.is_running() && !session.exporter.is_open &&
      !map.shown()->plan().scene.volume) {
    map.readback.hovered = cell_under(map.shown()->plan(), camera_, share_of(rect, mouse_place()));
    // The card is for the last cell that has been read back, which is a frame behind at most.
    if (map.readback.hovered && map.shown()->hovered)
      draw_hover_card(session.preview, *map.shown(), *map.shown()->hovered, rect);
  }
}

}  // namespace swingmap::ui
