#include "app/page/page_plan.hpp"

#include <fmt/ranges.h>

#include "app/gl/textures.hpp"
#include "core/base/error.hpp"
#include "core/compute/resident/ensemble.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/plan/domains/network.hpp"
#include "core/plan/stepping/drift.hpp"
#include "core/scene/colour_scale.hpp"

namespace swingmap {
namespace {

/// Of RGBA32F. Each four cost a pass of their own.
constexpr int most_page_layers = 8;

/// Returns the scene, if a page can play it.
const Scene& playable(const Scene& scene) {
  if (is_coupled(scene) || scene.volume) {
    const std::string_view coupled =
        scene.model->layout == Layout::pendulum ? "coupled field" : scene.model->name;
    throw InputError(
        "a page plays a flat map of separate pendulums, and this is a {}. Share it as a movie.",
        scene.volume ? "volume" : coupled);
  }
  if (scene.map->has_labels()) {
    throw InputError(
        "a page can't search for attractors. Choose the state or winding map, or share a picture.");
  }
  if (scene.map->needs_double) {
    throw InputError(
        "the {} map needs double precision, which browsers lack. Choose another, or share a "
        "picture.",
        scene.map->name);
  }
  Scene plain = scene;
  plain.supersample = 1;
  if (!View(plain).resolves(true, 2)) {
    throw InputError(
        "browsers compute in single precision, which can't tell this view's cells apart. Widen "
        "the view, or share a picture, which keeps the place.");
  }
  return scene;
}

Plan plan_in_floats(const Plan& original) {
  Scene scene = original.scene;
  fix_spans(scene);
  scene.supersample = scene.cell_size = 1;
  scene.precision = Precision::single;
  scene.integrator = original.kernel.adapts() ? &integrators::rk4 : original.kernel.integrator;
  scene.dt = original.kernel.adapts() ? std::nullopt : std::optional(original.dt);
  scene.tolerance.reset();
  // Past this many natural times, the rounding of floats would wear a shore away.
  constexpr double longest_shore = 400;
  if (const Number longest =
          Number::parse(fmt::format("{:.2g}", longest_shore * original.view.tick()));
      scene.map->deepens && scene.last_time() > longest.value()) {
    scene.time = Number(std::min(scene.time.value(), longest.value()));
    scene.end_time = longest;
  }
  return Plan(scene).to_draw();
}

std::vector<std::string_view> left_out_of(const Scene& scene) {
  std::vector<std::string_view> names;
  if (scene.show_axes) names.emplace_back("the axes");
  if (scene.energy_contours) names.emplace_back("the energy contours");
  if (scene.flip_boundary) names.emplace_back("the flip boundary");
  if (has_miniatures(scene)) names.emplace_back("the miniature pendulums");
  if (!scene.pins.empty()) names.emplace_back("the pins");
  return names;
}

}  // namespace

PagePlan::PagePlan(const Scene& scene)
    : original(with_spread(playable(scene))), plan(plan_in_floats(original)) {
  if (gl::layers_for(plan.kernel.record_size(), Format::single) > most_page_layers) {
    throw InputError(
        "this map keeps {} numbers for each pixel, and a page can keep {}. Choose the state map "
        "with no fading, or share a picture.",
        plan.kernel.record_size(), 4 * most_page_layers);
  }
  if (moment_at(plan.scene.last_time(), plan.dt.value()).steps >
      Ensemble::most_steps(plan.kernel)) {
    throw InputError(
        "a page's single precision can't count past {} steps. Shorten the time, or share a "
        "picture.",
        Ensemble::most_steps(plan.kernel));
  }
  if (plan.loses_nudge)
    throw InputError("a page's single precision would lose so small a nudge. Raise it to 1e-5.");
  if (!roams()) {
    plan.kernel.small_turns = false;
    plan.kernel.lossy = plan.kernel.lossy || plan.kernel.own_constants;
  }

  if (plan.scene.time != original.scene.time)
    warnings.push_back(fmt::format(
        "a page follows a shore for only {:g} s. Its still picture has the whole depth.",
        plan.scene.time.value()));
  if (original.kernel.adapts())
    warnings.push_back(
        fmt::format("a page takes fixed steps, {}, not adaptive ones.", plan.method_text()));
  if (!original.kernel.single)
    warnings.push_back(fmt::format("a page computes in single precision, not {}.",
                                   precision_names[original.precision()]));
  if (const auto names = left_out_of(scene); !names.empty())
    warnings.push_back(fmt::format("a page does not draw {}.", fmt::join(names, ", or ")));
  if (const std::optional<Drift> found = drift_of(plan, plan.scene.last_time())) {
    drift = found->what;
    warnings.push_back("the page's run drifts. " + drift + " Shorten the time or the step.");
  }
}

}  // namespace swingmap
