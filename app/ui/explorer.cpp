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

/// The map has all that the bars and panels leave of a window of this size.
Rect map_area(Point size, bool full_screen, Session::Dock docked) {
  const Point corner = full_screen ? Point(0) : glm::round(Point(side_panel_width, 2.3F) * em());
  const float share =
      docked == Session::Dock::equations || docked == Session::Dock::instruments ? 0.36F : 0.3F;
  const float dock_width =
      docked != Session::Dock::none ? std::clamp(share * size.x, 21 * em(), 36 * em()) : 0;
  return {corner, glm::max(glm::round(size - Point(dock_width, 3.7F * em())), corner + 16.0F)};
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
  const bool has_dock = session_.dock() != Session::Dock::none;
  const Point size = from_imgui(ImGui::GetIO().DisplaySize);
  const Rect map = map_area(size, controls_.full_screen, session_.dock());
  const Rect dock{{map.max.x, map.min.y}, {size.x, map.max.y}};
  // In a small window the time bar needs the whole width.
  const bool is_narrow = size.x - map.min.x < 52 * em();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    session_.dock_has_focus = dock.holds(mouse_place());
  session_.set_area(map.size());
  controls_.pictures.begin_frame();
  view_.draw(session_, map, seconds);
  if (std::exchange(PictureTexture::has_failed, false) && session_.map.shown())
    session_.map.make_room(*session_.map.shown());
  if (!controls_.full_screen) {
    draw_top_bar(session_, controls_, {{0, 0}, {size.x, map.min.y}});
    draw_side_panel(session_, controls_,
                    {{0, map.min.y}, {map.min.x, is_narrow ? map.max.y : size.y}});
  }
  if (has_dock) draw_dock(session_, controls_, dock);
  draw_time_bar(session_, controls_, {{is_narrow ? 0 : map.min.x, map.max.y}, size});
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
  if (session_.notices.shown.size() != notices || session_.snapshots.is_busy() != was_saving_)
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
