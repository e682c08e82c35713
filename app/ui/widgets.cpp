#include "app/ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

#include "core/scene/settings.hpp"

namespace swingmap::ui {
namespace {

constexpr float label_width = 5.6F;
constexpr float tooltip_delay = 0.45F;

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

}  // namespace

std::map<std::string, Rect>& landmarks() {
  static std::map<std::string, Rect> places;
  return places;
}

void describe(const std::string& name, std::string_view tooltip) {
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
  ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_bits(colour));
  ImGui::TextUnformatted(std::string(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, Rgba colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void heading(const char* title) {
  ImGui::Spacing();
  text(title, ink::accent);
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
  const bool pressed = ImGui::Button("", {std::round(1.7F * em()), 0});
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

bool job_row(const char* activity, double share, const char* label, const char* tooltip) {
  ImGui::ProgressBar(static_cast<float>(share), {14 * em(), 0}, activity);
  ImGui::SameLine();
  return button(label, tooltip);
}

float share_of_line(int count) {
  const float gaps = static_cast<float>(count - 1) * ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

void row(std::string_view label) {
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

std::optional<std::size_t> combo(const std::string& name, const std::string& current,
                                 std::span<const Choice> choices, std::string_view tooltip) {
  std::optional<std::size_t> chosen;
  if (!ImGui::BeginCombo(("##" + name).c_str(), current.c_str(), ImGuiComboFlags_HeightLarge)) {
    describe(name, tooltip);
    return chosen;
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable(choices[i].label.c_str(), choices[i].label == current)) chosen = i;
    describe(name + "/" + choices[i].label, choices[i].tooltip);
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
                   std::span<const std::string_view> names, std::string_view current) {
  std::vector<Choice> choices;
  for (const std::string_view name : names) choices.push_back({std::string(name), ""});
  row(label);
  if (const auto chosen =
          combo(std::string(setting), std::string(current), choices, find_setting(setting).help)) {
    map.set(setting, names[*chosen]);
  }
}

void setting_checkbox(LiveMap& map, const char* label, std::string_view setting) {
  const Setting& known = find_setting(setting);
  bool on = !known.write(map.scene()).empty();
  if (checkbox(label, on, known.help)) map.set(setting, on ? "true" : "false");
}

void transport(const std::string& name, Playback& clock) {
  if (icon_button(clock.is_playing() ? Icon::pause : Icon::play, (name + "/play").c_str(),
                  "Play or pause")) {
    clock.toggle();
  }
  ImGui::SameLine();
  if (icon_button(Icon::restart, (name + "/restart").c_str(), "Restart from t = 0"))
    clock.restart();
  ImGui::SameLine();
}

void timeline(const std::string& name, Playback& clock, float reserved) {
  const float caption = 4.2F * em();
  const float width = std::max(caption + em(), ImGui::GetContentRegionAvail().x - reserved);
  ImGui::InvisibleButton(name.c_str(), {width, ImGui::GetFrameHeight()});
  const Rect box = last_item();
  const Point half(0, 0.14F * em());
  const Point start = box.at({0, 0.5F}) + Point(0.5F * em(), 0);
  const Point end = box.at({1, 0.5F}) - Point(caption, 0);
  const Point knob = glm::mix(start, end, clock.end() > 0 ? clock.time() / clock.end() : 0);
  if (ImGui::IsItemActive()) {
    // A round time for each pixel or so.
    const double grain =
        std::pow(10, std::floor(std::log10(std::max(clock.end(), 1e-9) / (end.x - start.x))));
    const double share = (ImGui::GetMousePos().x - start.x) / (end.x - start.x);
    clock.pause();
    const double time =
        std::clamp(std::round(share * clock.end() / grain) * grain, 0.0, clock.end());
    if (time != clock.time()) clock.seek(time);
  }
  WindowCanvas canvas;
  canvas.fill({start - half, end + half}, ink::grid);
  canvas.fill({start - half, knob + half}, ink::accent.faded(0.7F));
  canvas.disc(knob, (ImGui::IsItemHovered() ? 0.46F : 0.38F) * em(), ink::text);
  canvas.label(box.at({1, 0.5F}), {1, 0.5F},
               fmt::format("{:.{}f} s", clock.time(), clock.end() < 1000 ? 2 : 0), ink::text);
  describe(name + "/timeline", "Drag to scrub either way");
}

void begin_fixed(const char* name, Rect rect, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(to_imgui(rect.min));
  ImGui::SetNextWindowSize(to_imgui(rect.size()));
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
}

bool begin_floating(const std::string& title, bool& open, Rect rect, Rect bounds) {
  // Placed afresh whenever its home moves, and left alone otherwise.
  static std::map<ImGuiID, std::pair<Point, Point>> homes;
  const std::pair home(rect.min, rect.max);
  const ImGuiID id = ImHashStr(title.c_str());
  if (std::exchange(homes[id], home) != home) {
    ImGui::SetNextWindowPos(to_imgui(rect.min));
    ImGui::SetNextWindowSize(to_imgui(rect.size()));
  }
  ImGui::SetNextWindowSizeConstraints(to_imgui(glm::min(Point(40, 17) * em(), rect.size())),
                                      to_imgui(bounds.max));
  return ImGui::Begin(title.c_str(), &open,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

Rect take_room(float reserved) {
  const Point room = from_imgui(ImGui::GetContentRegionAvail()) - Point(0, reserved);
  ImGui::Dummy(to_imgui(glm::max(room, 1.0F)));
  return last_item();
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
