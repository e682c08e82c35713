#pragma once

#include "app/ui/theme.hpp"

namespace swingmap::ui {

/// Draws into the current Dear ImGui window.
class WindowCanvas final : public Canvas {
 public:
  void polyline(std::span<const Point> points, Rgba colour, float width) override {
    for (const Point point : points) list_.PathLineTo(to_imgui(point));
    list_.PathStroke(to_imgui_bits(colour), 0, width);
  }
  void disc(Point centre, float radius, Rgba colour) override {
    list_.AddCircleFilled(to_imgui(centre), radius, to_imgui_bits(colour));
  }
  void ring(Point centre, float radius, Rgba colour, float width) {
    list_.AddCircle(to_imgui(centre), radius, to_imgui_bits(colour), 0, width);
  }
  void triangle(Point a, Point b, Point c, Rgba colour) {
    list_.AddTriangleFilled(to_imgui(a), to_imgui(b), to_imgui(c), to_imgui_bits(colour));
  }
  void fill(Rect rect, Rgba colour) override {
    list_.AddRectFilled(to_imgui(glm::round(rect.min)), to_imgui(glm::round(rect.max)),
                        to_imgui_bits(colour));
  }
  void clip(Rect rect) override {
    list_.PushClipRect(to_imgui(rect.min), to_imgui(rect.max), true);
  }
  void unclip() override { list_.PopClipRect(); }
  [[nodiscard]] float em() const override { return ui::em(); }
  [[nodiscard]] float width_of(const std::string& text) const override {
    return ImGui::CalcTextSize(text.c_str()).x;
  }

 private:
  void write(Point top_left, const std::string& text, Rgba colour) override {
    list_.AddText(to_imgui(top_left), to_imgui_bits(colour), text.c_str());
  }

  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace swingmap::ui
