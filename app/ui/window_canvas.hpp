#pragma once

#include "app/ui/theme.hpp"

namespace swingmap::ui {

/// Draws into the current Dear ImGui window.
class WindowCanvas final : public Canvas {
 public:
  /// The map is the same in every theme, and so is what is drawn on it.
  enum class Ground { paper, map };

  explicit WindowCanvas(Ground ground = Ground::paper) : on_paper_(ground == Ground::paper) {}

  void polyline(std::span<const Point> points, Rgba colour, float width) override {
    for (const Point point : points) list_.PathLineTo(to_imgui(point));
    list_.PathStroke(bits_of(colour), 0, width);
  }
  void disc(Point centre, float radius, Rgba colour) override {
    list_.AddCircleFilled(to_imgui(centre), radius, bits_of(colour));
  }
  void ring(Point centre, float radius, Rgba colour, float width) {
    list_.AddCircle(to_imgui(centre), radius, bits_of(colour), 0, width);
  }
  void triangle(Point a, Point b, Point c, Rgba colour) {
    list_.AddTriangleFilled(to_imgui(a), to_imgui(b), to_imgui(c), bits_of(colour));
  }
  void fill(Rect rect, Rgba colour) override {
    list_.AddRectFilled(to_imgui(glm::round(rect.min)), to_imgui(glm::round(rect.max)),
                        to_imgui_bits(on_paper_ ? themed(colour) : colour));
  }
  void outline(Rect rect, Rgba colour, float width) {
    list_.AddRect(to_imgui(glm::round(rect.min)), to_imgui(glm::round(rect.max)), bits_of(colour),
                  0, 0, width);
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
    list_.AddText(to_imgui(top_left), bits_of(colour), text.c_str());
  }

  [[nodiscard]] ImU32 bits_of(Rgba colour) const {
    return to_imgui_bits(on_paper_ ? legible(colour) : colour);
  }

  bool on_paper_;
  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace swingmap::ui
