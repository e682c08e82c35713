#include "core/output/colour/colouring.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/angles.hpp"
#include "core/base/parallel.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

constexpr std::size_t torus_side = 256;
constexpr std::size_t ramp_length = 4096;

/// Blends two packed colours, two channels at a time; `weight` of the second is out of 256.
std::uint32_t blend(std::uint32_t a, std::uint32_t b, std::uint32_t weight) {
  constexpr std::uint32_t pair = 0x00ff00ff;
  const auto mix = [&](std::uint32_t x, std::uint32_t y) {
    return (x & pair) * (256 - weight) + (y & pair) * weight + 0x00800080;
  };
  return ((mix(a, b) >> 8) & pair) | (mix(a >> 8, b >> 8) & ~pair);
}

std::optional<TorusAxes> torus_of(const Scene& scene) {
  const Model& model = *scene.model;
  const bool turns = scene.map->has(Part::turns) && model.angles.size() > 1;
  if ((scene.map != &maps::state && !turns) || model.angles.empty()) return std::nullopt;
  if (model.angles.size() == 1) {
    const std::size_t angle = model.angles.front();
    // That is just enough speed to reach the top.
    return TorusAxes{TorusAxes::Kind::angle_and_speed,
                     {0, 0},
                     {angle, model.speeds[angle].value_or(angle)},
                     2 / natural_tick(scene)};
  }
  TorusAxes torus{turns ? TorusAxes::Kind::turns : TorusAxes::Kind::angles};
  if (scene.axis(0).is_angle() && scene.axis(1).is_angle()) {
    const std::size_t x = model.arm_at(model.index_of(scene.axes[0]));
    const std::size_t y = model.arm_at(model.index_of(scene.axes[1]));
    torus.arms = {std::min(x, y), std::max(x, y)};
  }
  torus.channels =
      turns ? torus.arms : std::array{model.angles[torus.arms[0]], model.angles[torus.arms[1]]};
  return torus;
}

}  // namespace

Colouring::Colouring(const Scene& scene)
    : palette_(palette_of(scene)),
      map_(scene.map),
      model_(scene.model),
      scale_(colour_scale_of(scene)),
      torus_(torus_of(scene)) {
  const bool angles = torus_.has_value();
  table_.resize(angles ? torus_side * torus_side : ramp_length);
  const auto angle = [](std::size_t place) {
    return static_cast<float>(static_cast<double>(place) * two_pi / torus_side);
  };
  for_each_index(table_.size(), 4096, [&](std::size_t i) {
    table_[i] = from_oklab(angles ? palette_.at_angles(angle(i % torus_side), angle(i / torus_side))
                                  : palette_.along((static_cast<float>(i) + 0.5F) / ramp_length));
  });
}

bool Colouring::suits(const Scene& scene) const {
  return can_paint(scene) && torus_ == torus_of(scene) && palette_ == palette_of(scene) &&
         scale_ == colour_scale_of(scene);
}

Rgba Colouring::at_angles(double theta1, double theta2) const {
  // 8 bits of place in the table and 8 of fraction; overflow wraps round the torus.
  constexpr double to_fixed = torus_side * 256 / two_pi;
  const auto x = static_cast<std::uint32_t>(static_cast<std::int64_t>(theta1 * to_fixed));
  const auto y = static_cast<std::uint32_t>(static_cast<std::int64_t>(theta2 * to_fixed));
  const auto entry = [&](std::uint32_t right, std::uint32_t up) {
    return std::bit_cast<std::uint32_t>(
        table_[((y >> 8) + up) % torus_side * torus_side + ((x >> 8) + right) % torus_side]);
  };
  return std::bit_cast<Rgba>(blend(blend(entry(0, 0), entry(1, 0), x & 255),
                                   blend(entry(0, 1), entry(1, 1), x & 255), y & 255));
}

Rgba Colouring::along(double share) const {
  const double place = std::clamp(share * ramp_length, 0.0, ramp_length - 1.0);
  return table_[static_cast<std::size_t>(place)];
}

Rgba Colouring::never() const { return palette_.classic_bands ? rgb(0xffffff) : rgb(0x000000); }

Rgba Colouring::colour(const double* value) const {
  if (!std::isfinite(*value)) {
    if (std::isnan(*value)) return is_impossible(*value) ? impossible_colour : blown_up_colour;
    return *value > 0 ? never() : pending_colour;
  }
  if (!torus_) return along(scale_.share_of(*value));
  const auto [first, second] = torus_->channels;
  if (torus_->kind == TorusAxes::Kind::angles) return at_angles(value[first], value[second]);
  if (torus_->kind == TorusAxes::Kind::angle_and_speed)
    return at_angles(value[first], 2 * std::atan(value[second] / torus_->speed_unit));
  constexpr double a_turn = two_pi / TorusAxes::turns_round;
  return at_angles(a_turn * value[first], a_turn * value[second]);
}

void Colouring::paint(const Field& field, Image& image) const {
  image.width = field.size.columns;
  image.height = field.size.rows;
  image.pixels.resize(field.size.count());
  for_each_index(image.pixels.size(), 1 << 15, [&](std::size_t i) {
    image.pixels[i] = colour(&field.values[i * field.channels]);
  });
}

}  // namespace swingmap
