#include "core/output/draw/chain.hpp"

#include "core/compute/trace/chain_run.hpp"
#include "core/output/draw/swing.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/draw/zigzag.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// As shares of the distance between masses at rest.
constexpr float usual_swing = 0.26F;
constexpr float half_mass = 0.13F;

}  // namespace

struct ChainDrawing::Frame {
  Point wall;
  Point along;
  float spacing;
  float scale;  ///< Pixels to a metre.

  [[nodiscard]] Point across() const { return {along.y, along.x}; }
  [[nodiscard]] float half() const { return half_mass * spacing; }
  /// Place 0 is the first wall, and place 1 the first mass.
  [[nodiscard]] Point at(std::size_t place, double displacement) const {
    const auto shift = static_cast<float>(
        std::isnan(displacement) ? 0 : std::clamp(displacement * scale, -1e7, 1e7));
    return wall + along * (spacing * static_cast<float>(place) + shift);
  }
};

ChainDrawing::ChainDrawing(const Plan& plan)
    : values_(plan.view.values),
      coupling_(plan.coupling()),
      masses_(list_of(plan.scene, "masses")),
      springs_(links_of(plan.scene, "springs")),
      dampers_(links_of(plan.scene, "dampers")),
      hangs_(values_[Chain::g] != 0 || values_[Chain::pulley_inertia] > 0),
      has_pulley_(values_[Chain::pulley_inertia] > 0) {
  // Wagons roll on for ever, and it is their meeting that matters.
  if (values_[Chain::buffers] > 0) {
    swing_ = 0.7 * values_[Chain::gap];
  } else {
    ChainRun trial(plan, false);
    for (int sample = 0; sample < 200; ++sample) {
      const std::vector<double>& state = trial.state_at(7 * sample * plan.dt.value());
      for (std::size_t i = 0; i < state.size(); i += 2)
        swing_ = std::fmax(swing_, std::abs(state[i]));
    }
  }
  swing_ = std::max(swing_, std::abs(values_[Chain::base]));
  if (swing_ == 0) swing_ = 0.25;
}

ChainDrawing::Frame ChainDrawing::frame_in(Rect box) const {
  const Point along = hangs_ ? Point(0, 1) : Point(1, 0);
  const bool has_far_wall = springs_.back() + dampers_.back() > 0;
  const float places =
      static_cast<float>(masses_.size()) + (has_far_wall || !hangs_ ? 1.0F : 0.45F);
  const float length = glm::dot(box.size(), along);
  const float spacing =
      std::min(length / (places + (coupling_.periodic ? 0.9F : 0.3F)),
               (box.size().x + box.size().y - length) * (has_pulley_ ? 0.5F : 0.8F));
  // A pulley's spring lies to the left.
  const Point aside(has_pulley_ ? 0.55F * spacing : 0, 0);
  return {box.middle() + aside - along * spacing * places / 2.0F, along, spacing,
          static_cast<float>(usual_swing * spacing / swing_)};
}

ChainDrawing::Frame ChainDrawing::frame_about(Rect box, std::span<const double> state) const {
  Frame frame = frame_in(box);
  float low = std::numeric_limits<float>::max();
  float high = -low;
  for (std::size_t i = 0; i < masses_.size(); ++i) {
    const float place = glm::dot(frame.at(i + 1, state[2 * i]) - frame.wall, frame.along);
    low = std::min(low, place - 1.5F * frame.half());
    high = std::max(high, place + 1.5F * frame.half());
  }
  const float first = glm::dot(box.min - frame.wall, frame.along);
  const float last = glm::dot(box.max - frame.wall, frame.along);
  const float shrink = std::min(1.0F, (last - first) / (high - low));
  frame.spacing *= shrink;
  frame.scale *= shrink;
  frame.wall += frame.along * std::min(std::max(0.0F, first - shrink * low), last - shrink * high);
  return frame;
}

// Its sleepers show the motion once the picture follows the wagons.
void ChainDrawing::draw_rail(Canvas& canvas, const Frame& frame, Rect box) {
  const float rail = frame.wall.y + 1.9F * frame.half();
  canvas.line({box.min.x, rail}, {box.max.x, rail}, ink::dim, 2 * canvas.hair());
  const auto pitch = static_cast<float>(round_spacing(2 * canvas.em() / frame.scale) * frame.scale);
  const float first = box.min.x + glm::mod(frame.wall.x - box.min.x, pitch);
  for (int i = 0; i < static_cast<int>((box.max.x - first) / pitch) + 1; ++i) {
    const Point top(first + static_cast<float>(i) * pitch, rail);
    canvas.fill({top, top + Point(0.6F, 0.3F) * canvas.em()}, ink::dim);
  }
}

void ChainDrawing::draw_link(Canvas& canvas, const Frame& frame, std::size_t index, Point from,
                             Point to) const {
  if (values_[Chain::buffers] > 0) {
    // It is fixed at one end, and no longer than its natural length.
    const auto natural =
        static_cast<float>(frame.spacing - 2 * frame.half() - values_[Chain::gap] * frame.scale);
    to = from + frame.along * std::min(natural, glm::dot(to - from, frame.along));
    canvas.line(to - 0.8F * frame.half() * frame.across(),
                to + 0.8F * frame.half() * frame.across(), ink::text, 3 * canvas.hair());
  }
  const bool has_both = springs_[index] > 0 && dampers_[index] > 0;
  const Point aside = frame.across() * (has_both ? 0.5F * frame.half() : 0);
  const float width = frame.half() * (has_both ? 0.3F : 0.45F);
  const float line = canvas.hair() * (frame.spacing > 6 * canvas.em() ? 2.0F : 1.0F);
  const int bends = frame.spacing > 30 ? 12 : 2;
  if (springs_[index] > 0)
    draw_zigzag(canvas, from - aside, to - aside, bends, width, ink::text.faded(0.85F), line);
  if (dampers_[index] == 0) return;
  const Point side = width * frame.across();
  const Point floor = glm::mix(from, to, 0.3F) + aside;
  const Point rim = glm::mix(from, to, 0.7F) + aside;
  const Point piston = glm::mix(from, to, 0.55F) + aside;
  canvas.polyline(std::array{rim - side, floor - side, floor + side, rim + side}, ink::dim, line);
  canvas.line(from + aside, floor, ink::dim, line);
  canvas.line(piston, to + aside, ink::dim, line);
  canvas.line(piston - 0.75F * side, piston + 0.75F * side, ink::dim, 2 * line);
}

void ChainDrawing::draw_mass(Canvas& canvas, const Frame& frame, std::size_t index,
                             Point at) const {
  const double heaviest = std::ranges::max(masses_);
  const auto breadth = static_cast<float>(0.8 + 0.5 * masses_[index] / heaviest);
  const Point half = glm::max(frame.half() * (frame.along + breadth * frame.across()), 1.0F);
  canvas.fill({at - half, at + half}, pin_colour(index));
  const std::string label = short_number(masses_[index], 5) + " kg";
  if (canvas.width_of(label) < 2 * half.x) canvas.label(at, {0.5F, 0.5F}, label, ink::well);
  if (values_[Chain::buffers] > 0 && !hangs_) {
    const float radius = 0.3F * frame.half();
    for (const float end : {-0.6F, 0.6F})
      canvas.disc(at + Point(end * half.x, 1.3F * frame.half() + radius), radius, ink::dim);
  }
}

void ChainDrawing::draw_pulley(Canvas& canvas, const Frame& frame, Point mass,
                               double displacement) const {
  const float radius = 1.1F * frame.half();
  const Point centre = frame.wall + Point(-radius, radius);
  const Point top = centre - Point(0, radius);
  const Point wall = top - Point(1.1F * frame.spacing, 0);
  const Point knot =
      wall + Point(frame.at(0, displacement).y - frame.wall.y + 0.7F * frame.spacing, 0);
  draw_wall(canvas, wall, {0, -1}, {-1, 0}, 1.2F * frame.half());
  Frame sideways = frame;
  sideways.along = {1, 0};
  draw_link(canvas, sideways, 0, wall, knot);
  canvas.line(knot - Point(0, frame.half() / 2), knot + Point(0, frame.half() / 2), ink::text,
              2 * canvas.hair());
  canvas.line(knot, top, ink::text, canvas.hair());
  canvas.line(centre + Point(radius, 0), mass, ink::text, canvas.hair());
  canvas.disc(centre, radius + canvas.hair() / 2, ink::text);
  canvas.disc(centre, radius - canvas.hair(), ink::grid);
  const float turned = (frame.at(0, displacement).y - frame.wall.y) / radius;
  const Point spoke = 0.85F * radius * Point(std::cos(turned), std::sin(turned));
  for (const Point arm : {spoke, Point(-spoke.y, spoke.x)})
    canvas.line(centre - arm, centre + arm, ink::dim, 2 * canvas.hair());
}

void ChainDrawing::draw(Canvas& canvas, Rect box, std::span<const double> state,
                        double time) const {
  const Frame frame = frame_about(box, state);
  const std::size_t count = masses_.size();
  const double drive = coupling_.drive_at(time).sin;
  const auto place = [&](std::size_t i) {
    if (coupling_.periodic) return frame.at(i, state[2 * ((i + count - 1) % count)]);
    return frame.at(i, i == 0 ? values_[Chain::base] * drive : (i <= count ? state[2 * i - 2] : 0));
  };
  canvas.clip(box);
  if (values_[Chain::buffers] > 0 && !hangs_) draw_rail(canvas, frame, box);
  for (std::size_t i = 0; i <= count; ++i) {
    if (i == 0 && has_pulley_) {
      draw_pulley(canvas, frame, place(1), state[0]);
    } else if (springs_[i] + dampers_[i] > 0) {
      const Point inset = frame.half() * frame.along;
      draw_link(canvas, frame, i, place(i) + (i > 0 ? inset : Point(0)),
                place(i + 1) - (i < count ? inset : Point(0)));
      if (coupling_.periodic) continue;
      const float half = 1.6F * frame.half();
      if (i == 0) draw_wall(canvas, place(0), -frame.across(), -frame.along, half);
      if (i == count) draw_wall(canvas, place(count + 1), frame.across(), frame.along, half);
    }
  }
  for (std::size_t i = 0; i < count; ++i) draw_mass(canvas, frame, i, place(i + 1));
  if (coupling_.periodic) {
    // Beyond each end stands a faint copy of the mass at the other.
    for (const std::size_t i : {std::size_t{0}, count + 1}) {
      const Point half(frame.half());
      canvas.fill({place(i) - half, place(i) + half},
                  pin_colour((i + count - 1) % count).faded(0.35F));
    }
  }
  if (values_[Chain::drive] != 0) {
    const Point tail = place(static_cast<std::size_t>(values_[Chain::drive_mass])) -
                       1.9F * frame.half() * frame.across();
    const Point arrow = frame.along *
                        static_cast<float>(std::copysign(2.0, values_[Chain::drive]) * drive) *
                        frame.half();
    const Point barb = 0.15F * Point(arrow.y, arrow.x);
    canvas.polyline(std::array{tail, tail + arrow, tail + 0.75F * arrow + barb, tail + arrow,
                               tail + 0.75F * arrow - barb},
                    ink::error, 2 * canvas.hair());
  }
  const double bar = round_spacing(0.4 * swing_ * frame_in(box).scale / frame.scale);
  const Point start = box.at({0, 1}) + Point(1, -1) * canvas.em();
  const Point end = start + Point(static_cast<float>(bar) * frame.scale, 0);
  canvas.line(start, end, ink::dim, 2 * canvas.hair());
  canvas.label(end + Point(0.4F * canvas.em(), 0), {0, 0.5F},
               short_number(bar) + " m of displacement", ink::dim);
  canvas.unclip();
}

std::optional<std::size_t> ChainDrawing::mass_at(Rect box, std::span<const double> state,
                                                 Point point) const {
  const Frame frame = frame_about(box, state);
  std::optional<std::size_t> nearest;
  float least = std::max(2 * frame.half(), 10.0F);
  for (std::size_t i = 0; i < masses_.size(); ++i) {
    const float distance = glm::distance(point, frame.at(i + 1, state[2 * i]));
    if (distance < least) nearest = i;
    least = std::min(least, distance);
  }
  return nearest;
}

double ChainDrawing::metres_in(Rect box, Point pixels) const {
  const Frame frame = frame_in(box);
  return std::clamp<double>(glm::dot(pixels, frame.along) / frame.scale, -1.6 * swing_,
                            1.6 * swing_);
}

}  // namespace swingmap
