#include "core/compute/instruments/typical_start.hpp"

#include <fmt/format.h>

#include "core/compute/records/records.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

/// A default view may be vast for a system in tiny units, which is then far faster out there than
/// it is near 0. This draws the start in until its rate no longer falls, if it ever stops falling.
Values drawn_in(const Model& model, const Values& far) {
  Values near = far;
  for (int round = 0; round < 8; ++round) {
    Values nearer = near;
    for (std::size_t i = 0; i < model.state_size; ++i) {
      if (!model.variables[i].is_angle() && !model.variables[i].middle) nearer[i] /= 1000;
    }
    if (model.frequency(near) < 20 * model.frequency(nearer)) return near;
    near = nearer;
  }
  return far;
}

}  // namespace

Scene at_typical_start(const Scene& scene) {
  constexpr std::size_t most_tries = 24;
  const Model& model = *scene.model;
  const View view(scene);
  Scene one = scene;
  one.size = {1, 1};
  one.width = one.height = std::nullopt;
  for (std::size_t tries = 0; tries < most_tries; ++tries) {
    Values values = view.values;
    for (std::size_t i = 0; i < model.shown_size; ++i) {
      const auto axis = std::ranges::find(view.axes, i) - view.axes.begin();
      const double span = axis < 2 ? view.region.span[static_cast<int>(axis)]
                                   : (model.has.units ? view.span_of(i) / 8 : 0);
      // Each try is nearer the centre, where a system is likelier to hold on to it.
      values[i] += span * (0.3 + 0.15 * golden_share(i + 1 + 3 * tries)) /
                   (1 + 0.1 * static_cast<double>(tries * tries));
    }
    if (model.has.units) values = drawn_in(model, values);
    for (std::size_t i = 0; i < model.shown_size; ++i) {
      if (values[i] != view.values[i])
        assign(one.values, model, model.variables[i].name,
               Number::parse(fmt::format("{:.4g}", values[i])));
    }
    const Centre centre = centre_of(one);
    if (!centre.exists) continue;
    if (!model.may_run_away() || model.is_linear) break;
    const State later =
        adaptive_trajectory(model, centre.values, 1e-7)->state_at(200 * natural_tick(one));
    if (is_within_limits(View(one).units, later)) break;
  }
  return one;
}

}  // namespace swingmap
