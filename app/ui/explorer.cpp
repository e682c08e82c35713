#include "app/ui/explorer.hpp"

#include <GLFW/glfw3.h>

#include <thread>

#include "core/base/files.hpp"
#include "core/graph/routine.hpp"

namespace swingmap::ui {
namespace {

/// On Wayland, or without a real screen, swapping buffers does not wait.
constexpr double shortest_frame = 1.0 / 61;
/// Just past the tooltips' delay.
constexpr double tooltip_seconds = 0.55;

struct Areas {
  Rect map;
  Rect dock = {};
  Rect plots = {};
};

/// The map has all that the bars and the side panel leave. Beside a dock it shrinks but keeps its
/// shape, and so shows the same; beside an export of another shape, it has that one.
Areas areas_in(Rect room, Session& session, const Controls& controls) {
  using Dock = Session::Dock;
  const Dock docked = session.dock();
  if (docked == Dock::none) return {room};
  const float share = docked == Dock::equations || docked == Dock::instruments ? 0.36F : 0.3F;
  const float width = controls.dock_share
                          ? std::min(*controls.dock_share * room.max.x, room.size().x - 8 * em())
                          : std::min(share * room.max.x, 36 * em());
  const float divider = std::round(room.max.x - std::max(width, 21 * em()));
  const Point left = glm::max(Point(divider, room.max.y) - room.min, 16.0F);
  const Point asked(session.exporter.size());
  const Point shape =
      docked == Dock::exporter && asked.x > 0 && asked.y > 0 && !session.map.has_history()
          ? asked
          : room.size();
  const Point size =
      glm::max(glm::round(shape * std::min(left.x / shape.x, left.y / shape.y)), 16.0F);
  const bool has_plots = docked == Dock::launch || docked == Dock::compare;
  const Point corner = room.min + glm::floor((left - size) * Point(0.5F, has_plots ? 0 : 0.5F));
  return {{corner, corner + size},
          {{divider, room.min.y}, room.max},
          {{room.min.x, corner.y + size.y}, room.min + left}};
}

}  // namespace

Explorer::Explorer(std::optional<glm::ivec2> size)
    : session_(window_.host(), config_folder(), state_folder()) {
  window_.show(size ? size : session_.preferences.window_size);
  frame();  // The map's area must be known before any scene is fitted to it.
}

void Explorer::heed_quitting() {
  if (!std::exchange(controls_.quit_wanted, false) && glfwWindowShouldClose(window_.handle()) == 0)
    return;
  glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
  const std::string warning = "An export is running. Quit again to abandon it.";
  is_closing_ = !session_.exporter.is_exporting() ||
                std::ranges::count(session_.notices.shown, warning, &Notice::text) > 0;
  if (!is_closing_) session_.notices.error(warning);
}

bool Explorer::wait(double longest) {
  double due = tooltip_owed_ ? tooltip_seconds - since_input_.seconds() : never;
  for (const Notice& notice : session_.notices.shown) due = std::min(due, notice.seconds_left());
  if (frames_owed_ > 0 || session_.is_playing() || view_.is_moving()) due = 0;
  if (window_.is_minimised()) due = never;
  const bool woken = window_.wait(std::min(due, longest));
  if (!woken && due > longest) return false;
  std::this_thread::sleep_for(
      std::chrono::duration<double>(shortest_frame - since_frame_.seconds()));
  window_.wait(0);
  return true;
}

void Explorer::heed_input(const Input& input) {
  if (input.had_press && session_.intro.is_running()) {
    session_.intro.finish(session_.map);
    session_.history = {};
    view_.ignore_press();
  }
  for (const std::string& path : input.dropped_files)
    trying(session_.notices, [&] { session_.open_file(path); });
  if (!was_typing_) {
    for (const Keystroke stroke : input.keystrokes)
      run_shortcut(session_, controls_, view_, stroke);
  }
  heed_quitting();
}

void Explorer::draw_all(double seconds) {
  const Session::Dock docked = session_.dock();
  const Point size = from_imgui(ImGui::GetIO().DisplaySize);
  const Point corner =
      controls_.full_screen ? Point(0) : glm::round(Point(side_panel_width, 2.3F) * em());
  const Rect room{corner, glm::max(glm::round(size - Point(0, 3.7F * em())), corner + 16.0F)};
  auto [map, dock, plots] = areas_in(room, session_, controls_);
  // In a small window the time bar needs the whole width.
  const bool is_narrow = size.x - corner.x < 52 * em();
  controls_.stage_fills = controls_.stage_fills && docked == Session::Dock::launch;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    session_.dock_has_focus = controls_.stage_fills || dock.holds(mouse_place());
  session_.set_area(map.size());
  controls_.pictures.begin_frame();
  if (!controls_.full_screen) draw_top_bar(session_, controls_, {{0, 0}, {size.x, corner.y}});
  if (controls_.stage_fills) {
    dock.max.y = size.y;
    map = {{0, corner.y}, {dock.min.x, size.y}};
    begin_fixed("stage", map);
    draw_launch_stage(session_, controls_, ImGui::GetContentRegionAvail().y);
    ImGui::End();
  } else {
    view_.draw(session_, map, seconds);
    if (std::exchange(PictureTexture::has_failed, false) && session_.map.shown())
      session_.map.make_room(*session_.map.shown());
    if (!controls_.full_screen)
      draw_side_panel(session_, controls_,
                      {{0, corner.y}, {corner.x, is_narrow ? room.max.y : size.y}});
    if (docked == Session::Dock::launch || docked == Session::Dock::compare) {
      begin_fixed("plots", plots);
      (docked == Session::Dock::launch ? draw_launch_plots : draw_compare_plots)(
          session_, plots.inset(0.4F * em()));
      ImGui::End();
    }
    draw_time_bar(session_, controls_, {{is_narrow ? 0 : corner.x, room.max.y}, size});
  }
  if (session_.dock() != Session::Dock::none && docked != Session::Dock::none)
    draw_dock(session_, controls_, dock);
  draw_notices(session_, map);
  draw_help(session_, controls_, view_);
  controls_.chooser.draw(session_, controls_.pictures);
  session_.thumbnails.update();
  session_.is_mid_gesture = ImGui::IsAnyMouseDown() || (was_typing_ && session_.editor.is_open);
}

void Explorer::compose() {
  const NoCompilingHere never_wait;
  const double seconds = since_frame_.lap();
  window_.begin_frame(static_cast<float>(session_.preferences.interface_percent) / 100,
                      session_.preferences.light_theme);
  const Input& input = window_.input();
  // Dear ImGui takes a frame or two to settle after any change.
  frames_owed_ = input.had_events ? 2 : std::max(0, frames_owed_ - 1);
  if (input.had_events) since_input_.lap();
  tooltip_owed_ = since_input_.seconds() < tooltip_seconds;

  if (!window_.is_minimised()) session_.preferences.window_size = window_.size();
  const std::size_t notices = session_.notices.shown.size();
  // Time spent asleep, or minimised, is not time played.
  session_.update(was_playing_ ? std::min(seconds, 1.0) : 0);
  heed_input(input);
  draw_all(seconds);
  session_.map.request();
  if ((!controls_.wanted_tab.empty() && !controls_.full_screen && !controls_.stage_fills) ||
      session_.notices.shown.size() != notices || session_.snapshots.is_busy() != was_saving_)
    frames_owed_ = 2;
  // A window fits itself to new contents only in the frame after they came.
  if (const Point contents = size_of_contents(); std::exchange(contents_, contents) != contents)
    frames_owed_ = std::max(frames_owed_, 1);
  was_saving_ = session_.snapshots.is_busy();
  was_playing_ = session_.is_playing();
  was_typing_ = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
  Window::render();
}

void Explorer::frame() {
  compose();
  if (std::exchange(controls_.window_snapshot_wanted, false)) {
    session_.snapshots.save_window(session_.map, Window::read_pixels());
  }
  window_.present();
  window_.set_full_screen(controls_.full_screen);
}

Image Explorer::capture() {
  compose();
  Image image = Window::read_pixels();
  window_.present();
  return image;
}

}  // namespace swingmap::ui
