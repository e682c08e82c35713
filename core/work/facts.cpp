#include "core/work/facts.hpp"

#include <fmt/ranges.h>

#include "core/colour/colouring.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// One spelling for each value, so that 90deg and pi/2 agree.
std::string plain(const Number& number) {
  const Big value = big(number);
  return number_near(value, abs(value) * 1e-170 * 1e-170).text();
}

void add_settings(Facts& facts, const Scene& scene, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const std::string text = find_setting(name).write(scene); !text.empty()) facts[name] = text;
  }
}

}  // namespace

Facts simulation_facts(const Sampling& sampling) {
  const Plan& plan = sampling.plan;
  const Scene scene = plan.settled_scene();
  const std::array<Number, 2> spans = spans_of(scene);
  Facts facts{{"size", fmt::format("{}x{}", plan.size().columns / sampling.samples,
                                   plan.size().rows / sampling.samples)},
              {"width", plain(spans[0])},
              {"height", plain(spans[1])},
              {"time", plain(scene.time)},
              {"dt", plain(plan.dt)},
              {"map", plan.for_voxels ? "voxels" : std::string(map_names[scene.map])}};
  add_settings(facts, scene, {"model", "axes", "integrator", "precision", "volume"});
  if (sampling.samples > 1) facts["supersample"] = std::to_string(sampling.samples);
  if (scene.map == MapKind::divergence) facts["nudge"] = plain(scene.nudge);
  if (plan.network) add_settings(facts, scene, {"edges"});
  if (scene.coupling.value() > 0) facts["coupling"] = plain(scene.coupling);

  for (const auto& [name, value] : scene.values) facts[name] = plain(value);
  for (std::size_t axis = 0; axis < 2; ++axis)
    facts[scene.axes[axis]] = plain(centre_along(scene, axis));
  for (const Variable& variable : scene.model->variables) {
    const auto given = facts.find(std::string(variable.name));
    if (given != facts.end() && !variable.derived &&
        given->second == plain(Number::parse(variable.default_text)))
      facts.erase(given);
  }
  for (const auto& [name, list] : scene.lists) {
    for (const Number& number : list)
      facts[name] += (facts[name].empty() ? "" : ",") + plain(number);
  }
  return facts;
}

Facts picture_facts(const Scene& scene) {
  const Palette& palette = palette_of(scene);
  Facts facts{{"palette", palette.name}};
  if (!scene.palettes.empty())
    facts["stops"] = fmt::format("{}", fmt::join(stop_texts(palette.stops), ","));
  add_settings(
      facts, scene,
      {"map", "size", "end-time", "range", "scale", "supersample", "cell-size", "show-axes",
       "energy-contours", "flip-boundary", "angle-unit", "turn", "volume-zoom", "cut"});
  return facts;
}

}  // namespace swingmap
