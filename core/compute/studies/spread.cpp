#include "core/compute/studies/spread.hpp"

#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/plan/stepping/sample.hpp"
#include "core/scene/colour_scale.hpp"

namespace swingmap {
namespace {

constexpr int sample_side = 20;
/// A range hides much if more than this share of the values lie well beyond its ends.
constexpr double most_hidden = 0.15;
/// A fitted range leaves out this share at each end.
constexpr double outliers = 0.01;

std::vector<double> sampled_values(const Scene& scene) {
  const Plan plan(scene);
  Scene few = plan.settled_scene();
  fix_spans(few);
  few.time = Number(scene.last_time());
  // Only a view with fewer cells than the sample is taken as it is.
  if (scene.volume) {
    few.volume = std::min(*scene.volume, 7);
  } else if (scene.size.count() > Size{sample_side, sample_side}.count()) {
    few.size = {sample_side, sample_side};
  }
  CpuEngine engine;
  std::vector<double> values = compute_field(Plan(few), engine).values;
  for (std::size_t i = 1; scene.map->has_exits() && i < values.size(); i += 2) values[i] = never;
  return values;
}

/// To two figures or so, outward.
std::array<Number, 2> round_range(double low, double high, bool log, int more_figures = 0) {
  const auto outward = [&](double value, double sign) {
    const double size = log ? value : high - low;
    const double unit = std::pow(10, std::floor(std::log10(size)) - (log ? 0 : 1) - more_figures);
    const double rounded = sign * std::ceil(sign * value / unit - 1e-9) * unit;
    return number_near(big(rounded), big(unit / 100));
  };
  return {outward(low, -1), outward(high, 1)};
}

std::optional<std::array<Number, 2>> fitted_range(const Scene& scene,
                                                  std::span<const double> sorted,
                                                  const ColourScale& usual) {
  const auto count = static_cast<double>(sorted.size());
  const auto left_out = static_cast<std::size_t>(outliers * count);
  double low = sorted[left_out];
  double high = sorted[sorted.size() - 1 - left_out];
  if (scene.map->has(Part::turns)) {
    // No net turns stays in the middle.
    high = std::max(std::abs(low), std::abs(high));
    low = -high;
  } else if (high - low <= 1e-3 * std::abs(high)) {
    low = std::min(low, usual.low);
    high = std::max(high, usual.high);
  }
  return high > low ? std::optional(round_range(low, high, usual.log)) : std::nullopt;
}

}  // namespace

Spread shore_spread(const Sounding& sounding, double time) {
  const auto [low, high] = sounding.range_at(time);
  return {low, time, round_range(low, high, true, 1)};
}

std::optional<Spread> spread_of(std::span<const Scene> scenes) {
  if (scenes.front().map->deepens && !is_coupled(scenes.front())) {
    // Each keyframe of a movie has a range of its own.
    if (scenes.size() > 1) return std::nullopt;
    return shore_spread(*sounding_of(Plan(scenes.front())), scenes.front().last_time());
  }
  std::vector<double> values;
  std::size_t hidden = 0;
  std::size_t cells = 0;
  ColourScale usual;
  for (Scene scene : scenes) {
    if (!is_on_a_range(scene) || is_coupled(scene)) return std::nullopt;
    scene.spread.reset();
    usual = colour_scale_of(scene);
    for (const double value : sampled_values(scene)) {
      ++cells;
      // On a log scale, 0 is an end that no range can reach.
      if (!std::isfinite(value) || (usual.log && value <= 0)) continue;
      values.push_back(value);
      hidden += std::abs(usual.share_of(value) - 0.5) > 0.5 + ColourScale::unseen ? 1 : 0;
    }
  }
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  Spread spread{values.front(), values.back(), {}};
  const Scene& first = scenes.front();
  // The classic bands have their meaning fixed.
  const bool is_free =
      !first.map->has_labels() &&
      std::ranges::none_of(scenes, [](const Scene& scene) { return scene.range.has_value(); }) &&
      !palette_of(first).classic_bands;
  if (is_free && static_cast<double>(hidden) > most_hidden * static_cast<double>(cells))
    spread.fitted = fitted_range(first, values, usual);
  return spread;
}

std::optional<std::array<Number, 2>> range_in_view(const Scene& scene) {
  const bool log = colour_scale_of(scene).log;
  std::vector<double> values = sampled_values(scene);
  std::erase_if(values, [&](double value) { return !std::isfinite(value) || (log && value <= 0); });
  if (values.empty()) return std::nullopt;
  const double low = quantile_of(values, outliers);
  const double high = quantile_of(values, 1 - outliers);
  if (!(high > low)) return std::nullopt;
  // Rounding by the span could take a log scale's low end to 0.
  return log && high > 2 * low ? round_range(low, high, true, 1) : round_range(low, high, false);
}

Scene with_spread(Scene scene) {
  scene.spread = spread_of({&scene, 1});
  return scene;
}

}  // namespace swingmap
