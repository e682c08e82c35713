#include "app/page/page_plan.hpp"

#include <fmt/ranges.h>

#include "app/gl/textures.hpp"
#include "core/base/error.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/plan/domains/network.hpp"
#include "core/plan/stepping/drift.hpp"
#include "core/scene/colour_scale.hpp"

namespace swingmap {
namespace {

/// Of RGBA32F. Most browsers offer this many, and all offer half.
constexpr int most_page_layers = 8;

/// Returns the scene, if a page can play it.
const Scene& playable(const Scene& scene) {
  if (is_coupled(scene) || scene.volume) {
    throw InputError(
        "a page plays a flat map of separate pendulums, and this is {}. Share it as a movie.",
        scene.volume
            ? "a volume"
            : (scene.model->layout == Layout::pendulum ? "a coupled field"
                                                       : "a " + std::string(scene.model->name)));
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
  return Plan(scene).to_draw();
}

std::vector<std::string_view> left_out_of(const Scene& scene) {
  const std::array<std::pair<bool, std::string_view>, 5> parts{
      {{scene.show_axes, "the axes"},
       {scene.energy_contours, "the energy contours"},
       {scene.flip_boundary, "the flip boundary"},
       {has_miniatures(scene), "the miniature pendulums"},
       {!scene.pins.empty(), "the pins"}}};
  std::vector<std::string_view> names;
  for (const auto& [is_there, name] : parts) {
    if (is_there) names.push_back(name);
  }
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
  if (plan.loses_nudge)
    throw InputError("a page's single precision would lose so small a nudge. Raise it to 1e-5.");
  if (!roams()) {
    plan.kernel.small_turns = false;
    plan.kernel.lossy = plan.kernel.lossy || plan.kernel.own_constants;
  }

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
