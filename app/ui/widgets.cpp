#include "app/ui/widgets.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "core/scene/settings.hpp"

namespace swingmap::ui {

bool is_escape_down() {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
  return ImGui::IsKeyDown(ImGuiKey_Escape);
#endif
}

Rect last_item() {
  return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
}

std::map<std::string, Rect>& landmarks() {
  static std::map<std::string, Rect> places;
  return places;
}

void describe(const std::string& name, std::string_view tooltip) {
  constexpr float tooltip_delay = 0.45F;
  landmarks()[name] = last_item();
  const bool waited = ImGui::GetCurrentContext()->HoveredIdNotActiveTimer > tooltip_delay;
  if (tooltip.empty() || !waited || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(20 * em());
  text(tooltip);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void text(std::string_view words, Rgba colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_bits(legible(colour)));
  ImGui::TextUnformatted(std::string(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, Rgba colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view title) {
  ImGui::Spacing();
  text(title, ink::accent);
}

void headline(std::string_view words, Rgba colour) {
  ImGui::PushFont(large_font());
  paragraph(words, colour);
  ImGui::PopFont();
}

bool fold(const char* title, std::string_view tooltip, bool open_at_first) {
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_Header, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_bits(themed(ink::accent)));
  const bool open =
      ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleColor(2);
  describe(title, tooltip);
  return open;
}

bool close_popup() {
  const int open = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  if (open > 0) ImGui::ClosePopupToLevel(open - 1, true);
  return open > 0;
}

void trying(Notices& notices, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    notices.error(error.what());
  }
}

bool button(const char* label, std::string_view tooltip, float width, bool lit) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool pressed = ImGui::Button(label, {width < 0 ? -FLT_MIN : width, 0});
  ImGui::PopStyleColor();
  describe(label, tooltip);
  return pressed;
}

bool icon_button(Icon icon, const char* name, std::string_view tooltip, bool enabled) {
  ImGui::PushID(name);
  const bool pressed = ImGui::Button("", {icon_width(), 0});
  ImGui::PopID();
  WindowCanvas canvas;
  draw_icon(canvas, icon, last_item().middle(), enabled ? ink::text : ink::dim.faded(0.45F));
  describe(name, tooltip);
  return pressed && enabled;
}

bool checkbox(const char* label, bool& value, std::string_view tooltip) {
  const bool changed = ImGui::Checkbox(label, &value);
  describe(label, tooltip);
  return changed;
}

bool list_entry(const std::string& name, std::string_view tooltip, Point size, bool is_chosen) {
  const bool clicked = ImGui::Selectable(("##" + name).c_str(), is_chosen, 0, to_imgui(size));
  describe(name, tooltip);
  return clicked;
}

bool job_row(const char* activity, double share, const char* label, const char* tooltip) {
  ImGui::ProgressBar(static_cast<float>(share), {12 * em(), 0}, activity);
  ImGui::SameLine();
  return button(label, tooltip);
}

float share_of_line(int count) {
  const float gaps = static_cast<float>(count - 1) * ImGui::GetStyle().ItemSpacing.x;
  return std::floor((rest_of_line() - gaps) / static_cast<float>(count));
}

void row(std::string_view label) {
  constexpr float label_width = 5.6F;
  ImGui::AlignTextToFramePadding();
  text(label, ink::dim);
  ImGui::SameLine(std::round(label_width * em()));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

std::optional<std::string> field(const std::string& name, std::string value,
                                 std::string_view tooltip, const std::string& hint) {
  // When focus moves to another field, Dear ImGui no longer has this one's text.
  static std::map<std::string, std::string> typed;
  if (ImGui::InputTextWithHint(("##" + name).c_str(), hint.c_str(), &value,
                               ImGuiInputTextFlags_AutoSelectAll)) {
    typed[name] = value;
  }
  const bool finished = !ImGui::IsItemActive() && typed.contains(name);
  describe(name, tooltip);
  if (!finished) return std::nullopt;
  const std::string entered = trimmed(typed.extract(name).mapped());
  if (is_escape_down()) return std::nullopt;
  return entered;
}

std::optional<Rgba> colour_picker(const std::string& name, Rgba colour, bool is_open) {
  ImVec4 parts = to_imgui(colour);
  const std::string label = "##" + name;
  if (is_open) ImGui::SetNextItemWidth(11 * em());
  const bool changed =
      is_open
          ? ImGui::ColorPicker3(label.c_str(), &parts.x,
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview |
                                    ImGuiColorEditFlags_NoSmallPreview)
          : ImGui::ColorEdit3(label.c_str(), &parts.x, ImGuiColorEditFlags_NoInputs);
  describe(name, "");
  const glm::vec<3, std::uint8_t> bytes(glm::vec3(parts.x, parts.y, parts.z) * 255.0F + 0.5F);
  return changed ? std::optional(Rgba{bytes.x, bytes.y, bytes.z}) : std::nullopt;
}

std::optional<std::size_t> combo(const std::string& name, const std::string& current,
                                 std::span<const Choice> choices, std::string_view tooltip,
                                 std::string_view key) {
  std::optional<std::size_t> chosen;
  if (!ImGui::BeginCombo(("##" + name).c_str(), current.c_str(), ImGuiComboFlags_HeightLarge)) {
    describe(name, tooltip);
    return chosen;
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const Choice& choice = choices[i];
    if (ImGui::Selectable(choice.label.c_str(),
                          key.empty() ? choice.label == current : choice.key == key))
      chosen = i;
    describe(name + "/" + (choice.key.empty() ? choice.label : choice.key), choice.tooltip);
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

void setting_field(LiveMap& map, std::string_view label, std::string_view setting,
                   const std::string& hint) {
  const Setting& known = find_setting(setting);
  row(label);
  if (const auto typed = field(std::string(setting), known.write(map.scene()), known.help, hint)) {
    map.set(setting, *typed);
  }
}

void setting_combo(LiveMap& map, std::string_view label, std::string_view setting,
                   std::span<const Choice> choices, std::string_view detail) {
  const Setting& known = find_setting(setting);
  std::string key = known.write(map.scene());
  if (key.empty()) key = choices.front().key;
  const auto current = std::ranges::find(choices, key, &Choice::key);
  const std::string shown = (current != choices.end() ? current->label : key) + std::string(detail);
  row(label);
  if (const auto chosen = combo(std::string(setting), shown, choices, known.help, key))
    map.set(setting, choices[*chosen].key);
}

void setting_checkbox(LiveMap& map, const char* label, std::string_view setting) {
  const Setting& known = find_setting(setting);
  bool on = !known.write(map.scene()).empty();
  if (checkbox(label, on, known.help)) map.set(setting, on ? "true" : "false");
}

void begin_fixed(const char* name, Rect rect) {
  ImGui::SetNextWindowPos(to_imgui(rect.min));
  ImGui::SetNextWindowSize(to_imgui(rect.size()));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
}

bool dock_title(std::string_view title, Rgba colour) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - icon_width());
  const bool closes = icon_button(Icon::cross, "close", "Close (Esc)");
  ImGui::SetCursorPos(start);
  ImGui::PushFont(large_font());
  const float width = ImGui::CalcTextSize(std::string(title).c_str()).x;
  ImGui::PopFont();
  ImGui::AlignTextToFramePadding();
  width < rest_of_line() - 2 * em() ? headline(title, colour) : text(title, colour);
  return closes;
}

Point size_of_contents() {
  Point sum(0);
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (window->Active)
      sum += from_imgui(window->DC.CursorMaxPos) - from_imgui(window->DC.CursorStartPos);
  }
  return sum;
}

}  // namespace swingmap::ui
