#include "app/ui/theme.hpp"

#if __has_include(<imgui_freetype.h>) && IMGUI_VERSION_NUM < 19200
#include <imgui_freetype.h>
#define SWINGMAP_HINTING
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/embedded.hpp"
#include "core/output/draw/light_inks.hpp"

namespace swingmap::ui {
namespace {

bool is_light_theme = false;

void load_font(float scale) {
  // Latin, Greek and Cyrillic; punctuation, subscripts, arrows and mathematical signs.
  static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17f,  0x370,  0x4ff,  0x2010, 0x209f,
                                                  0x2190, 0x2195, 0x2200, 0x2265, 0};
  const std::string_view bytes = embedded_fonts().front().bytes;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
#ifdef SWINGMAP_HINTING
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerMultiply = 1.15F;
  atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                             std::round(16 * scale), &config, ranges.data());
  atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                             std::round(20 * scale), &config);
}

void set_colours(ImGuiStyle& style) {
  const auto either = [](std::uint32_t dark, std::uint32_t light) {
    return rgb(is_light_theme ? light : dark);
  };
  const Rgba control = either(0x232834, 0xe1e5ec);
  const Rgba hovered = either(0x313949, 0xcfd6e1);
  const Rgba active = either(0x28567a, 0xb0d5f5);
  const auto set = [&](Rgba colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = to_imgui(themed(colour));
  };
  set(ink::text, {ImGuiCol_Text});
  set(ink::dim, {ImGuiCol_TextDisabled});
  set(ink::paper, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  set(either(0x1b1f28, 0xfafbfc),
      {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
  set(hovered, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip,
                ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
  set(control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(active, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
               ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_TextSelectedBg,
               ImGuiCol_PlotHistogram});
  set(ink::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
  set(rgb(0x3f86b5).faded(0.7F), {ImGuiCol_SliderGrab});
  set(Rgba().faded(0.5F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Rgba themed(Rgba colour) { return is_light_theme ? on_light_paper(colour) : colour; }

Rgba legible(Rgba colour) { return is_light_theme ? legible_on_light_paper(colour) : colour; }

void apply_theme(float scale, bool light) {
  is_light_theme = light;
  load_font(scale);
  ImGuiStyle style;
  set_colours(style);
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemInnerSpacing = {4, 4};
  style.ItemSpacing = {6, 5};
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 9;
#if IMGUI_VERSION_NUM >= 19220
  style.TabMinWidthShrink = 1;  // Or else the last tab would scroll out of sight.
#endif
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
}

}  // namespace swingmap::ui
