#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "app/session/live_map.hpp"
#include "app/ui/icons.hpp"

namespace swingmap::ui {

/// Where each named control was last drawn, so that tests can click it.
std::map<std::string, Rect>& landmarks();
/// Names the last item, and gives it a tooltip.
void describe(const std::string& name, std::string_view tooltip);

/// Users' text is shown through these, never as a format or a label.
void text(std::string_view words, Rgba colour = ink::text);
void paragraph(std::string_view words, Rgba colour = ink::dim);
void heading(const char* title);

/// A width below 0 fills the line; 0 fits the label.
bool button(const char* label, std::string_view tooltip, float width = 0, bool lit = false);
bool icon_button(Icon icon, const char* name, std::string_view tooltip, bool enabled = true);
bool checkbox(const char* label, bool& value, std::string_view tooltip);
/// A bar for long work, and a button. Says whether the user wants it stopped.
bool job_row(const char* activity, double share, const char* label, const char* tooltip);
/// The width of each of `count` items that share the rest of the line.
float share_of_line(int count);

/// Starts a line of the panel with a label, and sizes the next item to fill the rest.
void row(std::string_view label);
/// Shows `value`, and gives what the user typed once they press Enter or leave the field.
std::optional<std::string> field(const std::string& name, std::string value,
                                 std::string_view tooltip, const std::string& hint = {});

struct Choice {
  std::string label;
  std::string tooltip;
};
std::optional<std::size_t> combo(const std::string& name, const std::string& current,
                                 std::span<const Choice> choices, std::string_view tooltip);

/// Rows for a setting of the map's scene, with the setting's own help as their tooltip.
void setting_field(LiveMap& map, std::string_view label, std::string_view setting,
                   const std::string& hint);
void setting_combo(LiveMap& map, std::string_view label, std::string_view setting,
                   std::span<const std::string_view> names, std::string_view current);
void setting_checkbox(LiveMap& map, const char* label, std::string_view setting);

/// Play or pause, and restart; then the timeline, leaving `reserved` pixels of the line.
void transport(const std::string& name, Playback& clock);
void timeline(const std::string& name, Playback& clock, float reserved);

/// Begins a fixed window with no decoration of its own. Call ImGui::End() after it.
void begin_fixed(const char* name, Rect rect, ImGuiWindowFlags flags = 0);
/// Begins a movable window over the map, first placed at `rect` and kept within `bounds`.
bool begin_floating(const std::string& title, bool& open, Rect rect, Rect bounds);
/// Takes the rest of the window, less `reserved` pixels at its foot, to draw in.
Rect take_room(float reserved = 0);
/// The sum of the sizes of what this frame has put in each window.
Point size_of_contents();

}  // namespace swingmap::ui
