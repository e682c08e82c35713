#include "app/ui/widgets.hpp"
#include "core/base/text.hpp"

namespace swingmap::ui {
namespace {

double share_along(SliderRange range, double value) {
  if (!(range.high > range.low)) return 0;
  value = std::clamp(value, range.low, range.high);
  if (range.curve == SliderRange::Curve::log)
    return std::log(value / range.low) / std::log(range.high / range.low);
  const double share = (value - range.low) / (range.high - range.low);
  return range.curve == SliderRange::Curve::cubic ? std::cbrt(share) : share;
}

double value_along(SliderRange range, double share) {
  if (range.curve == SliderRange::Curve::log)
    return range.low * std::pow(range.high / range.low, share);
  return std::lerp(range.low, range.high,
                   range.curve == SliderRange::Curve::cubic ? share * share * share : share);
}

}  // namespace

std::optional<double> slider(const std::string& name, double value, SliderRange range,
                             const std::string& caption, std::string_view tooltip, float reserved) {
  const float words =
      caption.empty() ? 0.5F * em()
                      : std::max(4.2F * em(), ImGui::CalcTextSize(caption.c_str()).x + 0.7F * em());
  const float width = std::max(words + em(), rest_of_line() - reserved);
  ImGui::InvisibleButton(name.c_str(), {width, caption.empty() ? em() : ImGui::GetFrameHeight()});
  const Rect box = last_item();
  const Point start = box.at({0, 0.5F}) + Point(0.5F * em(), 0);
  const Point end = box.at({1, 0.5F}) - Point(words, 0);
  std::optional<double> moved;
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
    moved = value_along(
        range, std::clamp((ImGui::GetMousePos().x - start.x) / (end.x - start.x), 0.0F, 1.0F));

  WindowCanvas canvas;
  const Point half(0, 0.14F * em());
  const Point knob = glm::mix(start, end, share_along(range, moved.value_or(value)));
  canvas.fill({start - half, end + half}, ink::grid);
  canvas.fill({start - half, knob + half}, ink::accent.faded(0.7F));
  canvas.disc(knob, (ImGui::IsItemHovered() ? 0.46F : 0.38F) * em(), ink::accent);
  canvas.label(box.at({1, 0.5F}), {1, 0.5F}, caption, ink::text);
  describe(name, tooltip);
  return moved;
}

void transport(const std::string& name, Playback& clock) {
  if (icon_button(clock.is_playing() ? Icon::pause : Icon::play, (name + "/play").c_str(),
                  "Play or pause (Space)"))
    clock.toggle();
  ImGui::SameLine();
  if (icon_button(Icon::restart, (name + "/restart").c_str(), "Start again (R)")) clock.restart();
  ImGui::SameLine();
}

void timeline(const std::string& name, Playback& clock, float reserved) {
  const std::string caption =
      clock_text(clock.time(), clock.end() < 100 ? 2 : (clock.end() < 1000 ? 1 : 0));
  const auto moved = slider(name + "/timeline", clock.time(), {0, clock.end()}, caption,
                            "Drag to go back or on in time", reserved);
  if (!moved) return;
  // A round time for each pixel or so.
  const double grain = std::pow(10, std::floor(std::log10(std::max(clock.end(), 1e-9 * clock.unit) /
                                                          ImGui::GetItemRectSize().x)));
  const double time = std::clamp(std::round(*moved / grain) * grain, 0.0, clock.end());
  clock.pause();
  if (time != clock.time()) clock.seek(time);
}

}  // namespace swingmap::ui
