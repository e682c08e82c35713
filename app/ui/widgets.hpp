#pragma once

#include <fmt/format.h>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "app/session/live_map.hpp"
#include "app/ui/window_canvas.hpp"

namespace swingmap::ui {

enum class Icon {
  play,
  pause,
  step_back,
  step,
  restart,
  back,
  forward,
  home,
  plus,
  minus,
  camera,
  undo,
  redo,
  settings,
  expand,
  cross
};

/// Draws an icon about one line of text high.
void draw_icon(WindowCanvas& canvas, Icon icon, Point centre, Rgba colour);

/// Where each named control was last drawn, so that tests can click it.
std::map<std::string, Rect>& landmarks();
Rect last_item();
bool is_escape_down();
inline Point mouse_place() { return from_imgui(ImGui::GetMousePos()); }
/// Where the left button last went down.
inline Point clicked_place() { return from_imgui(ImGui::GetIO().MouseClickedPos[0]); }
inline bool has_mouse_moved() { return from_imgui(ImGui::GetIO().MouseDelta) != Point(0); }
inline float rest_of_line() { return ImGui::GetContentRegionAvail().x; }
inline float icon_width() { return std::round(1.7F * em()); }
/// Names the last item, and gives it a tooltip.
void describe(const std::string& name, std::string_view tooltip);

/// Users' text is shown through these, never as a format or a label.
void text(std::string_view words, Rgba colour = ink::text);
void paragraph(std::string_view words, Rgba colour = ink::dim);
void heading(std::string_view title);
/// A paragraph in larger letters.
void headline(std::string_view words, Rgba colour);
/// A heading that opens and closes what follows it. Says whether it is open.
bool fold(const char* title, std::string_view tooltip, bool open_at_first = false);
/// Closes the topmost list or dialog, and says whether there was one.
bool close_popup();
/// Runs `action`; wrong input or a failure becomes a notice.
void trying(Notices& notices, const std::function<void()>& action);

/// A width below 0 fills the line; 0 fits the label.
bool button(const char* label, std::string_view tooltip, float width = 0, bool lit = false);
bool icon_button(Icon icon, const char* name, std::string_view tooltip, bool enabled = true);
bool checkbox(const char* label, bool& value, std::string_view tooltip);
/// An empty entry of a list, to draw on. Says whether it was clicked.
bool list_entry(const std::string& name, std::string_view tooltip, Point size,
                bool is_chosen = false);
/// A bar for long work, and a button. Says whether the user wants it stopped.
bool job_row(const char* activity, double share, const char* label, const char* tooltip);
/// The width of each of `count` items that share the rest of the line.
float share_of_line(int count);

/// Starts a line of the panel with a label, and sizes the next item to fill the rest.
void row(std::string_view label);
/// Shows `value`, and gives what the user typed once they press Enter or leave the field.
std::optional<std::string> field(const std::string& name, std::string value,
                                 std::string_view tooltip, const std::string& hint = {});

/// The values along a slider. A cubic one is fine near its low end, and still reaches far.
struct SliderRange {
  enum class Curve { even, log, cubic };

  double low;
  double high;
  Curve curve = Curve::even;
};

/// A track with a knob, and `caption` beside it, filling all but `reserved` pixels of the line. It
/// gives a value while it is being moved.
std::optional<double> slider(const std::string& name, double value, SliderRange range,
                             const std::string& caption, std::string_view tooltip,
                             float reserved = 0);

/// Play or pause, and restart; then the timeline, leaving `reserved` pixels of the line.
void transport(const std::string& name, Playback& clock);
void timeline(const std::string& name, Playback& clock, float reserved);

/// A small button that opens a picker, or with `is_open` the picker itself.
std::optional<Rgba> colour_picker(const std::string& name, Rgba colour, bool is_open);

struct Choice {
  Choice(std::string_view name, std::string_view help = {}, std::string_view value = {})
      : label(name), tooltip(help), key(value) {}

  std::string label;
  std::string tooltip;
  std::string key;  ///< What it is known by, if that is not its label.
};
/// `current` is shown. The choice with `key` is marked, or with no key, the one with that label.
std::optional<std::size_t> combo(const std::string& name, const std::string& current,
                                 std::span<const Choice> choices, std::string_view tooltip,
                                 std::string_view key = {});

/// Rows for a setting of the map's scene, with the setting's own help as their tooltip.
void setting_field(LiveMap& map, std::string_view label, std::string_view setting,
                   const std::string& hint);
/// The choices' keys are the setting's values, with its default first. `detail` follows the label.
void setting_combo(LiveMap& map, std::string_view label, std::string_view setting,
                   std::span<const Choice> choices, std::string_view detail = {});
void setting_checkbox(LiveMap& map, const char* label, std::string_view setting);

/// Begins a fixed window with no decoration of its own. Call ImGui::End() after it.
void begin_fixed(const char* name, Rect rect);
/// The top of what stands beside the map. Says whether its cross was clicked.
bool dock_title(std::string_view title, Rgba colour = ink::text);
/// The sum of the sizes of what this frame has put in each window.
Point size_of_contents();

}  // namespace swingmap::ui
