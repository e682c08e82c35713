#include "core/output/colour/colouring.hpp"

#include <mutex>

#include "core/base/parallel.hpp"
#include "core/base/recent.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

using RuleKind = shading::Rule::Kind;

std::array<std::size_t, 2> shown_arms(const Scene& scene) {
  const Model& model = *scene.model;
  if (model.angles.size() < 2) return {0, 0};
  if (!scene.axis(0).is_angle() || !scene.axis(1).is_angle()) return {0, 1};
  const std::size_t x = model.arm_at(model.index_of(scene.axes[0]));
  const std::size_t y = model.arm_at(model.index_of(scene.axes[1]));
  return {std::min(x, y), std::max(x, y)};
}

shading::Rule rule_of(const Scene& scene, const ColourScale& scale) {
  const Model& model = *scene.model;
  const std::array<std::size_t, 2> arms = shown_arms(scene);
  const auto growth = fades(scene) ? std::optional(model.shown_size) : std::nullopt;
  if (scene.map->has_labels()) return {RuleKind::labels};
  if (is_on_a_range(scene))
    return {scale.log ? RuleKind::log_ramp : RuleKind::ramp,
            {},
            growth,
            {},
            scene.map->deepens,
            scene.map->has_exits()};
  if (const auto two = colouring_variables(scene))
    return {RuleKind::plane,
            *two,
            growth,
            {model.variables[(*two)[0]].is_angle(), model.variables[(*two)[1]].is_angle()}};
  if (scene.map->has(Part::turns)) return {RuleKind::turns, arms};
  const std::size_t angle = model.angles[arms[0]];
  if (model.angles.size() > 1) return {RuleKind::angles, {angle, model.angles[arms[1]]}, growth};
  return {RuleKind::angle_and_speed, {angle, model.speeds[angle].value_or(angle)}, growth};
}

/// The ring of an island's colours: quiet ones, of the hues opposite the middle of the ramp.
Oklab calm_colour(const Palette& palette, float share) {
  const Oklab middle = palette.along(0.6F);
  const float turn = static_cast<float>(two_pi) * share;
  const float chroma = std::min(0.075F, std::hypot(middle.y, middle.z));
  return oklch(0.5F + 0.17F * std::cos(turn), chroma * (1 + 0.15F * std::sin(turn)),
               std::atan2(-middle.z, -middle.y) + 0.1F - 0.55F * std::cos(turn - 0.7F));
}

/// Tuning's `deep`, `shallow` and `foam`.
std::array<double, 9> sea_of(const Scene& scene, const Palette& palette) {
  if (scene.chaos_colour == Sea::navy) return {2, 4, 12, 20, 95, 215, 150, 120, 28};
  // The palette gives the hues, and the lightness is always that of the navy sea.
  const auto at = [&](float share, float lightness) {
    const Oklab colour = palette.along(share);
    return shading::unpacked(packed(from_oklab({lightness, colour.y, colour.z})));
  };
  const auto low = at(0.35F, 0.48F);
  const auto high = at(0.8F, 0.86F);
  std::array<double, 9> sea{};
  for (std::size_t i = 0; i < low.size(); ++i) {
    sea.at(i) = 0.05 * low.at(i);
    sea.at(3 + i) = low.at(i);
    sea.at(6 + i) = high.at(i) - 1.05 * low.at(i);
  }
  return sea;
}

/// `ramps` is 0 for a torus.
Table sampled(const Palette& palette, std::size_t ramps) {
  using namespace shading;
  auto table = std::make_shared<std::vector<float>>(ramps > 0 ? ramps * ramp_length
                                                              : torus_pitch * torus_pitch);
  const auto angle = [](std::size_t place) {
    return static_cast<float>(static_cast<double>(place % torus_side) * two_pi / torus_side);
  };
  const auto entry = [&](std::size_t i) {
    if (ramps == 0) return palette.at_angles(angle(i % torus_pitch), angle(i / torus_pitch));
    const float share = (static_cast<float>(i % ramp_length) + 0.5F) / ramp_length;
    return i < ramp_length ? palette.along(share) : calm_colour(palette, share);
  };
  for_each_index(table->size(), 4096, [&](std::size_t i) {
    (*table)[i] = static_cast<float>(swingmap::packed(from_oklab(entry(i))));
  });
  return table;
}

/// Each zoom of a faded map, and each frame of a movie, asks for the same table again.
Table table_of(const Palette& palette, const shading::Rule& rule) {
  static RecentAnswers<std::pair<Palette, std::size_t>, Table, 2> recent;
  const std::size_t ramps = (rule.is_ramp() ? 1 : 0) + (rule.has_calm ? 1 : 0);
  return recent.get({palette, ramps}, [&] { return sampled(palette, ramps); });
}

auto reader_of(const Table& table) {
  return [entries = table->data()](double index, std::size_t /*size*/) -> double {
    return entries[static_cast<std::ptrdiff_t>(index)];
  };
}

}  // namespace

Rgba unpacked_colour(double colour) {
  const auto [r, g, b] = shading::unpacked(colour);
  return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b)};
}

Colouring::Colouring(const Scene& scene, const View& view)
    : map_(scene.map),
      model_(scene.model),
      labels_(scene.map->has_labels() && scene.spread ? static_cast<int>(scene.spread->greatest) + 1
                                                      : 0),
      scale_(colour_scale_of(scene, view)),
      rule_(rule_of(scene, scale_)),
      palette_(palette_of(scene)),
      table_(table_of(palette_, rule_)) {
  // That speed is just enough to reach the top.
  const double speed_unit = rule_.kind == RuleKind::angle_and_speed ? 2 / view.tick() : 1;
  const Variable& first = model_->variables[rule_.channels[0]];
  const Variable& second = model_->variables[rule_.channels[1]];
  const double offset = scene.palette_offset.value() - std::floor(scene.palette_offset.value());
  rule_.cycles = offset != 0 || scene.palette_repeat != 1;
  tuning_ = {scale_.low,
             scale_.extent(),
             speed_unit,
             scene.fade.value(),
             rule_.growth ? view.log_gap() : 0,
             packed(never()),
             first.middle.value_or(0),
             second.middle.value_or(0),
             view.span_of(rule_.channels[0]) / 4,
             view.span_of(rule_.channels[1]) / 4,
             offset,
             static_cast<double>(scene.palette_repeat)};
  std::ranges::copy_backward(sea_of(scene, palette_), tuning_.end());
}

bool Colouring::operator==(const Colouring& other) const {
  return map_ == other.map_ && model_ == other.model_ && labels_ == other.labels_ &&
         rule_ == other.rule_ && scale_ == other.scale_ && tuning_ == other.tuning_ &&
         palette_ == other.palette_;
}

Rgba Colouring::at_angles(double theta1, double theta2) const {
  const auto tone =
      shading::cycled<double>(rule_, shading::Tuning(tuning_.data()), {theta1, theta2});
  return unpacked_colour(
      shading::packed(shading::on_torus(tone.first, tone.second, reader_of(table_))));
}

Rgba Colouring::along(double share) const {
  const auto tone = shading::cycled<double>(rule_, shading::Tuning(tuning_.data()), {share});
  return unpacked_colour(shading::along_ramp(tone.first, reader_of(table_)));
}

Rgba Colouring::never() const {
  if (rule_.has_calm) return from_oklab(calm_colour(palette_, 0.25F));
  return palette_.classic_bands ? rgb(0xffffff) : rgb(0x000000);
}

Rgba Colouring::colour(const double* value) const {
  if (!std::isfinite(*value)) {
    if (std::isnan(*value)) return is_impossible(*value) ? impossible_colour : blown_up_colour;
    return *value > 0 ? never() : pending_colour;
  }
  const shading::Tuning<double> tuning(tuning_.data());
  return unpacked_colour(
      shading::colour_of(rule_, tuning, shading::tone_of(rule_, tuning, value), reader_of(table_)));
}

Image Colouring::paint(const Field& field) const {
  Image image(field.size.columns, field.size.rows);
  for_each_index(image.pixels.size(), 1 << 13, [&](std::size_t i) {
    image.pixels[i] = colour(&field.values[i * field.channels]);
  });
  return image;
}

}  // namespace swingmap
