#pragma once

#include <imgui.h>

#include "core/output/draw/canvas.hpp"

namespace swingmap::ui {

/// Sets Dear ImGui's font, colours and sizes; `scale` is 1 on an ordinary screen.
void apply_theme(float scale, bool light);

/// What the theme has in place of one of the inks. Other colours stay as they are.
Rgba themed(Rgba colour);
/// The same for a line or a word, which on light paper is darkened until it can be read.
Rgba legible(Rgba colour);
inline ImFont* large_font() { return ImGui::GetIO().Fonts->Fonts.back(); }

/// The height of a line of text, in which all layout is measured.
inline float em() { return ImGui::GetFontSize(); }

inline ImVec2 to_imgui(Point point) { return {point.x, point.y}; }
inline Point from_imgui(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 to_imgui_bits(Rgba colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }
inline ImVec4 to_imgui(Rgba colour) {
  return ImGui::ColorConvertU32ToFloat4(to_imgui_bits(colour));
}

}  // namespace swingmap::ui
