#include "core/output/draw/swing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/base/angles.hpp"
#include "core/graph/generic.hpp"
#include "core/output/draw/sketch.hpp"
#include "core/output/draw/zigzag.hpp"

namespace swingmap {

void draw_source(Canvas& canvas, Point at) {
  canvas.disc(at, 0.75F * canvas.em(), ink::text.faded(0.2F));
  canvas.disc(at, 0.42F * canvas.em(), ink::well);
  canvas.disc(at, 0.32F * canvas.em(), rgb(0xfff3c4));
}

void draw_wall(Canvas& canvas, Point at, Point across, Point outward, float half) {
  canvas.line(at - half * across, at + half * across, ink::dim, 2 * canvas.hair());
  for (int i = -4; i < 4; ++i) {
    const Point foot = at + half * static_cast<float>(i) / 4 * across;
    canvas.line(foot, foot + half / 4 * (across + outward), ink::dim, canvas.hair());
  }
}

Rig::Rig(Canvas& canvas, Rect box, std::span<const Swing> swings)
    : canvas_(canvas),
      box_(box),
      pivot_(box.middle()),
      radius_(0.45F * std::min(box.size().x, box.size().y)) {
  if (!swings.front().study->model->has.arms) {
    fit_sketches(swings);
    return;
  }
  double reach = 1e-300;
  for (const Swing& swing : swings) {
    reach = std::max(reach, swing.study->model->reach(swing.study->values));
    has_source_ = swing.study->model->source(swing.study->values).has_value();
  }
  // A source needs room round about.
  if (has_source_) radius_ *= 0.62F;
  scale_ = glm::dvec2(radius_ / reach);
}

Point Rig::place(glm::dvec2 metres) const {
  // What has run away, or has no value, still needs a place that can be drawn.
  const glm::dvec2 pixels = scale_ * (metres - middle_);
  return pivot_ + Point(generic::clamp(pixels.x, -1e4, 1e4), generic::clamp(-pixels.y, -1e4, 1e4));
}

void Rig::fit_sketches(std::span<const Swing> swings) {
  is_sketch_ = true;
  glm::dvec2 low(never);
  glm::dvec2 high(-never);
  for (const Swing& swing : swings) {
    const Sketch sketch(*swing.study);
    const auto [own_low, own_high] = sketch.bounds(*swing.track);
    low = glm::min(low, own_low);
    high = glm::max(high, own_high);
    if (sketch.is_portrait()) portrait_labels_ = portrait_labels(*swing.study->model);
  }
  middle_ = (low + high) / 2.0;
  glm::dvec2 span = high - low;
  // A portrait's two variables may be in quite different units.
  const Units units = swings.front().study->model->units({&swings.front().study->values, 1});
  const double widest = std::max(span.x, span.y);
  const double least = portrait_labels_ && !units.state.empty()
                           ? std::min(widest, std::ranges::min(units.state))
                           : widest;
  span = glm::max(span, widest > 0 ? 1e-6 * least : 1);
  scale_ = 0.84 * glm::dvec2(box_.size()) / span;
  // A drawing keeps its shape.
  if (!portrait_labels_) scale_ = glm::dvec2(std::min(scale_.x, scale_.y));
}

void Rig::draw_portrait_axes() const {
  const Rect inner = box_.inset(0.3F * canvas_.em());
  const Point origin = glm::clamp(place({0, 0}), inner.min, inner.max);
  canvas_.line({inner.min.x, origin.y}, {inner.max.x, origin.y}, ink::grid, canvas_.hair());
  canvas_.line({origin.x, inner.min.y}, {origin.x, inner.max.y}, ink::grid, canvas_.hair());
  const Point sides = glm::step(box_.middle(), origin);
  canvas_.label({inner.max.x, origin.y}, {1, sides.y}, portrait_labels_->at(0), ink::dim);
  canvas_.label({origin.x, inner.min.y}, {1.6F * sides.x - 0.3F, 0}, portrait_labels_->at(1),
                ink::dim);
}

void Rig::draw_spring(Point from, Point to, Rgba colour) const {
  draw_zigzag(canvas_, from, to, 10, 2.2F * unit(), colour, std::max(1.0F, 0.5F * unit()));
}

void Rig::draw_sketch(const Swing& swing, double time) const {
  const std::vector<Shape> shapes = Sketch(*swing.study).shapes(swing.track->at(time), time);
  for (const Shape& shape : shapes) {
    if (shape.kind == Shape::Kind::rod)
      canvas_.line(place(shape.from), place(shape.to), ink::text.faded(0.8F), 1.2F * unit());
    if (shape.kind == Shape::Kind::spring)
      draw_spring(place(shape.from), place(shape.to), ink::text.faded(0.8F));
  }
  for (std::size_t count = 0; const Shape& shape : shapes) {
    if (shape.kind != Shape::Kind::point) continue;
    const auto size = static_cast<float>(generic::clamp(shape.size, 0, 20));
    canvas_.disc(place(shape.to), 3 * unit() * size,
                 swing.colours_arms ? arm_colour(count++) : swing.colour);
  }
}

void Rig::draw_guides() const {
  if (portrait_labels_) draw_portrait_axes();
  if (is_sketch_) return;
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
  draw_wall(canvas_, pivot_, {1, 0}, {0, -1}, 0.16F * radius_);
}

void Rig::draw_path(const Swing& swing, double from, double to, bool fading) const {
  const int pieces = fading ? 10 : 1;
  const double length = (to - from) / pieces;
  const auto samples = static_cast<int>(std::ceil(length / swing.track->interval));
  const std::optional<Sketch> sketch =
      is_sketch_ ? std::optional<Sketch>(*swing.study) : std::nullopt;
  for (int piece = 0; piece < pieces && samples > 0; ++piece) {
    const float strength = fading ? static_cast<float>(piece + 1) / static_cast<float>(pieces) : 1;
    std::vector<std::vector<Point>> trails;
    const auto finish = [&](std::vector<Point>& trail) {
      if (trail.size() > 1)
        canvas_.polyline(trail, swing.colour.faded(0.9F * strength),
                         std::clamp(radius_ / 65, canvas_.hair(), 3 * canvas_.hair()));
      trail.clear();
    };
    for (int i = 0; i <= samples; ++i) {
      const double time = from + length * (piece + static_cast<double>(i) / samples);
      const State state = swing.track->at(time);
      const std::vector<glm::dvec2> pens =
          sketch ? sketch->pens(state, time) : std::vector{swing.study->tip(state)};
      trails.resize(pens.size());
      for (std::size_t pen = 0; pen < pens.size(); ++pen) {
        const Point at = place(pens[pen]);
        std::vector<Point>& trail = trails[pen];
        // In a portrait, an angle leaves at one side and comes back at the other.
        if (portrait_labels_ && !trail.empty() && glm::distance(trail.back(), at) > 1.4F * radius_)
          finish(trail);
        if (trail.empty() || i == samples || glm::distance(trail.back(), at) > 2)
          trail.push_back(at);
      }
    }
    std::ranges::for_each(trails, finish);
  }
}

void Rig::draw_arms(const Swing& swing, double time) const {
  if (is_sketch_) return draw_sketch(swing, time);
  const Model& model = *swing.study->model;
  const Arms arms = model.arms(swing.study->values, swing.track->at(time).data());
  const bool rigid = model.arm_style == ArmStyle::rod;
  const float unit = this->unit();
  if (const auto source = model.source(swing.study->values)) {
    // One that lies beyond the box is shown at its rim, in the right direction.
    draw_source(canvas_, place(*source * std::min(1.0, 1.7 * radius_ / scale_.x /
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
      draw_spring(joint, end, link);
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
  const Study& study = *swing.study;
  const State state = swing.track->at(time);
  std::vector<Point> points;
  if (is_sketch_) {
    for (const glm::dvec2 pen : Sketch(study).pens(state, time)) points.push_back(place(pen));
    return points;
  }
  points.push_back(pivot_);
  for (const Arm& arm : study.model->arms(study.values, state.data()))
    points.push_back(place(arm.joint));
  return points;
}

void Rig::draw_ghost(const Swing& swing, double time) const {
  const std::vector<Point> points = joints(swing, time);
  if (!is_sketch_) canvas_.polyline(points, swing.colour.faded(0.4F), canvas_.hair());
  const float half = 1.5F * canvas_.hair();
  canvas_.fill({points.back() - half, points.back() + half}, swing.colour);
}

}  // namespace swingmap
