#include "core/output/draw/swing.hpp"

#include <glm/geometric.hpp>

#include "core/base/angles.hpp"
#include "core/output/draw/zigzag.hpp"

namespace swingmap {
namespace {

Arms arms_at(const Swing& swing, double time) {
  return swing.study->model->arms(swing.study->values, swing.track->at(time).data());
}

}  // namespace

void draw_source(Canvas& canvas, Point at) {
  canvas.disc(at, 0.75F * canvas.em(), ink::text.faded(0.2F));
  canvas.disc(at, 0.42F * canvas.em(), ink::well);
  canvas.disc(at, 0.32F * canvas.em(), rgb(0xfff3c4));
}

Rig::Rig(Canvas& canvas, Rect box, std::span<const Swing> swings)
    : canvas_(canvas), pivot_(box.middle()), radius_(0.45F * std::min(box.size().x, box.size().y)) {
  double reach = 1e-300;
  for (const Swing& swing : swings) {
    reach = std::max(reach, swing.study->model->reach(swing.study->values));
    has_source_ = swing.study->model->source(swing.study->values).has_value();
  }
  // A source needs room round about.
  if (has_source_) radius_ *= 0.62F;
  scale_ = static_cast<float>(radius_ / reach);
}

void Rig::draw_guides() const {
  std::array<Point, 65> circle{};
  for (std::size_t i = 0; i < circle.size(); ++i) {
    const double angle = two_pi * static_cast<double>(i) / (circle.size() - 1);
    circle[i] = pivot_ + radius_ * Point(std::cos(angle), std::sin(angle));
  }
  canvas_.polyline(circle, ink::grid, canvas_.hair());
  // With no down, there is nothing to hang from.
  if (has_source_) return;
  constexpr int dashes = 16;
  for (int i = 0; i < dashes; ++i) {
    const Point from = pivot_ + Point(0, radius_ * static_cast<float>(i) / dashes);
    canvas_.line(from, from + Point(0, 0.6F * radius_ / dashes), ink::dim.faded(0.6F),
                 canvas_.hair());
  }
  const float half = 0.16F * radius_;
  canvas_.line(pivot_ - Point(half, 0), pivot_ + Point(half, 0), ink::dim, 2 * canvas_.hair());
  for (int i = -4; i < 4; ++i) {
    const Point foot = pivot_ + Point(half * static_cast<float>(i) / 4, 0);
    canvas_.line(foot, foot + Point(half / 4, -half / 4), ink::dim, canvas_.hair());
  }
}

void Rig::draw_path(const Swing& swing, double from, double to, bool fading) const {
  const int pieces = fading ? 10 : 1;
  const double length = (to - from) / pieces;
  const auto samples = static_cast<int>(std::ceil(length / swing.track->interval));
  std::vector<Point> points;
  for (int piece = 0; piece < pieces && samples > 0; ++piece) {
    points.clear();
    for (int i = 0; i <= samples; ++i) {
      const double time = from + length * (piece + static_cast<double>(i) / samples);
      const Point at = place(swing.study->tip(swing.track->at(time)));
      if (points.empty() || i == samples || glm::distance(points.back(), at) > 2)
        points.push_back(at);
    }
    const float strength = fading ? static_cast<float>(piece + 1) / static_cast<float>(pieces) : 1;
    canvas_.polyline(points, swing.colour.faded(0.9F * strength),
                     std::clamp(radius_ / 65, canvas_.hair(), 3 * canvas_.hair()));
  }
}

void Rig::draw_arms(const Swing& swing, double time) const {
  const Arms arms = arms_at(swing, time);
  const Model& model = *swing.study->model;
  const bool rigid = model.arm_style == ArmStyle::rod;
  const float unit = std::clamp(radius_ / 55, 1.0F, 4 * canvas_.hair());
  if (const auto source = model.source(swing.study->values)) {
    // One that lies beyond the box is shown at its rim, in the right direction.
    draw_source(canvas_, place(*source * std::min(1.0, 1.7 * radius_ / scale_ /
                                                           (glm::length(*source) + 1e-300))));
  }
  double heaviest = 0;
  for (const Arm& arm : arms) heaviest = std::max(heaviest, arm.mass);
  const auto colour_of = [&](const Arm& arm) {
    return swing.colours_arms ? arm_colour(&arm - arms.data()) : swing.colour;
  };
  Point joint = pivot_;
  for (const Arm& arm : arms) {
    const Rgba link = rigid || swing.colours_arms ? colour_of(arm) : ink::text.faded(0.8F);
    const Point end = place(arm.joint);
    if (model.arm_style == ArmStyle::spring) {
      const auto corners = zigzag(joint, end, 10, 2.2F * unit);
      canvas_.polyline({corners.data(), corners.size()}, link, std::max(1.0F, 0.5F * unit));
    } else {
      canvas_.line(joint, end, link, rigid ? 2.6F * unit : 1.2F * unit);
    }
    if (rigid) canvas_.disc(end, 1.3F * unit, link);
    joint = end;
  }
  for (const Arm& arm : arms) {
    const auto size = static_cast<float>(std::max(0.4, std::cbrt(arm.mass / heaviest)));
    canvas_.disc(place(arm.centre), (rigid ? 0.8F : 3.4F) * unit * size,
                 rigid ? ink::well : colour_of(arm));
  }
  canvas_.disc(pivot_, 1.5F * unit, ink::text);
}

std::vector<Point> Rig::joints(const Swing& swing, double time) const {
  std::vector<Point> points{pivot_};
  for (const Arm& arm : arms_at(swing, time)) points.push_back(place(arm.joint));
  return points;
}

void Rig::draw_ghost(const Swing& swing, double time) const {
  const std::vector<Point> points = joints(swing, time);
  canvas_.polyline(points, swing.colour.faded(0.4F), canvas_.hair());
  const float half = 1.5F * canvas_.hair();
  canvas_.fill({points.back() - half, points.back() + half}, swing.colour);
}

}  // namespace swingmap
