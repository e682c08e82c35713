#include "app/ui/explorer.hpp"

#include <GLFW/glfw3.h>

#include <thread>

#include "app/ui/picture_texture.hpp"
#include "core/base/files.hpp"
#include "core/graph/routine.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::ui {
namespace {

/// On Wayland, or without a real screen, swapping buffers does not wait.
constexpr double shortest_frame = 1.0 / 61;
/// Just past the tooltips' delay.
constexpr double tooltip_seconds = 0.55;

}  // namespace

Explorer::Explorer(glm::ivec2 size)
    : window_(size), session_(window_.host(), config_folder(), state_folder()) {
  frame();  // The map's area must be known before any scene is fitted to it.
}

bool Explorer::should_close() const { return is_closing_; }

void Explorer::heed_quitting() {
  if (!std::exchange(controls_.quit_wanted, false) && glfwWindowShouldClose(window_.handle()) == 0)
    return;
  glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
  const std::string warning = "An export is running. Quit again to abandon it.";
  const auto& shown = session_.notices.shown;
  is_closing_ = !session_.studio.is_exporting() ||
                std::any_of(shown.begin(), shown.end(),
                            [&](const Notice& notice) { return notice.text == warning; });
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

void Explorer::compose() {
  const NoCompilingHere never_wait;
  const double seconds = since_frame_.lap();
  window_.begin_frame(static_cast<float>(session_.preferences.interface_percent) / 100);
  const Input& input = window_.input();
  // Dear ImGui takes a frame or two to settle after any change.
  frames_owed_ = input.had_events ? 2 : std::max(0, frames_owed_ - 1);
  if (input.had_events) since_input_.lap();
  tooltip_owed_ = since_input_.seconds() < tooltip_seconds;

  const Point size = from_imgui(ImGui::GetIO().DisplaySize);
  const Point split = glm::round(Point(19.5F * em(), size.y - 3.8F * em()));
  const Rect map{{split.x, 0}, glm::max(Point(size.x, split.y), Point(split.x, 0) + 16.0F)};
  session_.map.navigator.set_area(map.size());
  const std::size_t notices = session_.notices.shown.size();
  // Time spent asleep, or minimised, is not time played.
  session_.update(was_playing_ ? std::min(seconds, 1.0) : 0);
  for (const std::string& path : input.dropped_files)
    session_.open_from([&] { return load_scene(path); });
  if (!was_typing_) {
    for (const Keystroke stroke : input.keystrokes)
      run_shortcut({session_, controls_, view_}, stroke);
  }

  heed_quitting();

  view_.draw(session_, map, seconds);
  if (std::exchange(PictureTexture::has_failed, false))
    session_.map.make_room(*session_.map.shown());
  draw_side_panel(session_, controls_, {{0, 0}, split});
  draw_time_bar(session_, {{0, split.y}, size});
  draw_toolbar(session_, map);
  draw_launch_window(session_, map);
  draw_compare_window(session_, map);
  draw_export_window(session_, map);
  draw_notices(session_, map);
  draw_help(controls_);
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
}

Image Explorer::capture() {
  compose();
  Image image = Window::read_pixels();
  window_.present();
  return image;
}

}  // namespace swingmap::ui
