#include "core/scene/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/physics/models/motion.hpp"
#include "core/physics/systems/system.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/domains/mesh_domain.hpp"
#include "core/scene/domains/volume.hpp"
#include "core/scene/needs.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/stepping/choice.hpp"

namespace swingmap {
namespace {

bool single_is_enough(const Scene& scene) {
  // In float these would measure rounding, not the integrator or the nudge.
  const bool measures_small_things =
      scene.map->needs_double || (scene.map->has(Part::nudged_twin) && scene.nudge.value() < 5e-5);
  return !measures_small_things && resolves(scene, true, 32);
}

/// Before anything is known of the step.
Precision least_precision(const Scene& scene) {
  if (scene.precision != Precision::automatic) return scene.precision;
  if (scene.model->layout != Layout::pendulum)
    return scene.model->is_drawn() ? Precision::full : Precision::single;
  if (single_is_enough(scene)) return Precision::single;
  return scene.volume || scene.energy || is_coupled(scene) || double_is_enough(scene)
             ? Precision::full
             : Precision::deep;
}

void check_basins(const Scene& scene) {
  const Model& model = *scene.model;
  const Centre centre = centre_of(scene);
  if (centre.axes[0] >= model.shown_size ||
      (centre.axes[1] >= model.shown_size && model.state_size > 1)) {
    throw InputError(
        "attractors move when a parameter changes, so their basins are mapped over start values. "
        "Choose two of those as axes.");
  }
  if (!model.is_lossy(model.constants(centre.values)))
    throw InputError(
        "with no damping nothing settles, so there are no attractors. Add some drag, or choose "
        "another map.");
  if (model.system != nullptr && model.system->depends_on_time &&
      !model.drive_period(centre.values)) {
    throw InputError(
        "attractors are found only if the equations repeat in time. Let t enter only as in "
        "cos(w*t).");
  }
}

std::shared_ptr<const Domain> domain_of(const Scene& scene, Precision precision) {
  if (scene.model->layout == Layout::mesh) return std::make_shared<MeshDomain>(scene);
  if (is_coupled(scene)) return std::make_shared<Network>(scene);
  scene.map->check(*scene.model);
  if (scene.map == &maps::attractor) check_basins(scene);
  if (scene.volume) return std::make_shared<Volume>(scene);
  if (precision == Precision::deep) return std::make_shared<DeepPlane>(scene);
  return std::make_shared<Domain>(scene);
}

/// Whether the settings that change the motion agree, but for those that plans compare better.
bool same_motion_settings(const Plan& a, const Plan& b) {
  return std::ranges::all_of(all_settings(), [&](const Setting& setting) {
    // Different texts of these can settle on one step and kernel.
    const bool is_settled = setting.name == "dt" || setting.name == "integrator" ||
                            setting.name == "tolerance" || setting.name == "precision" ||
                            setting.name == "map";
    const bool is_idle = (setting.name == "edges" && !a.kernel.coupled) ||
                         (setting.name == "skip" && !needs::transient(a.scene).empty());
    return !setting.changes_motion() || is_settled || is_idle ||
           setting.write(a.scene) == setting.write(b.scene);
  });
}

}  // namespace

Moment moment_at(double time, double dt) {
  const double steps = time / dt;
  if (!(steps <= most_steps)) {
    throw InputError(
        "{:g} s in steps of {:g} s is {:.3g} steps, and the limit is {:g}. Shorten the time or "
        "lengthen the step.",
        time, dt, steps, most_steps);
  }
  // Decimal times and steps rarely divide exactly in binary.
  const double nearest = std::round(steps);
  if (std::abs(steps - nearest) <= 1e-14 * steps) {
    return {time, static_cast<std::int64_t>(nearest), 0};
  }
  return {time, static_cast<std::int64_t>(steps), time - std::floor(steps) * dt};
}

Plan::Plan(Scene chosen, std::shared_ptr<const Domain> given)
    : scene(std::move(chosen)), centre(centre_of(scene)) {
  validate(scene);
  const Model& model = *scene.model;
  constants = model.constants(centre.values);
  const Precision least = least_precision(scene);
  domain = given ? std::move(given) : domain_of(scene, least);

  const Pace pace = domain->pace(scene);
  const Stepping way = chosen_stepping(scene, pace, least);
  integrator = way.integrator;
  dt = way.dt;
  tolerance = way.tolerance;
  domain->check_step(dt);
  moment_at(scene.last_time(), dt.value());

  kernel = {.model = &model,
            .map = scene.map == &maps::lyapunov && scene.skip.value() > 0 ? &maps::late_lyapunov
                                                                          : scene.map,
            .method = way.method(),
            .lossy = pace.lossy,
            .single = way.single,
            .own_constants = domain->own_constants,
            .coupled = !domain->can.steps_apart,
            .rough_sines = !way.single && tolerance.value() >= 1e-9};
  if (kernel.may_turn_small() && pace.top_speed * dt.value() <= small_turn) {
    kernel.method = Method::rk4_small_turns;
  }
  blocky = domain->is_blocky(scene, kernel.single);
  loses_nudge =
      scene.map->has(Part::nudged_twin) && scene.nudge.value() < domain->least_nudge(kernel.single);

  bool starts_symmetric = model.symmetric && !kernel.coupled && !scene.energy;
  for (std::size_t i = 0; i < model.state_size; ++i) {
    starts_symmetric = starts_symmetric && (!model.variables[i].is_odd() || centre.values[i] == 0);
  }
  motionless = starts_symmetric && model.is_parameter(centre.axes[0]) &&
               model.is_parameter(centre.axes[1]) &&
               derivative(model, constants, centre.values.data(), 0) == State(model.state_size);
  if (starts_symmetric && domain->can.mirrors && scene.map->symmetric) {
    mirror_x = scene.axis(0).is_odd();
    mirror_y = scene.axis(1).is_odd();
  }
}

Plan Plan::to_draw(Scene chosen) {
  Plan plan(std::move(chosen));
  if (fades(plan.scene)) plan.kernel.map = &maps::faded;
  if (!plan.scene.volume) return plan;
  if (plan.scene.map != &maps::state && plan.scene.map != &maps::lyapunov) {
    throw InputError(
        "a volume is drawn by its angles or its Lyapunov exponent. Choose one of those maps, or a "
        "slice.");
  }
  plan.kernel.map = &maps::voxels;
  return plan;
}

bool Plan::same_motion(const Plan& other) const {
  const bool same_step = is_deep() ? big(dt) == big(other.dt) : dt.value() == other.dt.value();
  return kernel == other.kernel && same_step && tolerance.value() == other.tolerance.value() &&
         domain->same_pendulums(*other.domain) && same_motion_settings(*this, other);
}

Scene Plan::settled_scene() const {
  Scene settled = scene;
  settled.integrator = integrator;
  settled.dt = dt;
  settled.tolerance = kernel.adapts() ? std::optional(tolerance) : std::nullopt;
  settled.precision = precision();
  return settled;
}

std::string Plan::method_text() const {
  return kernel.adapts() ? fmt::format("adaptive at tolerance {}", tolerance.text())
                         : fmt::format("{} at dt {}", integrator_names[integrator], dt.text());
}

Scene stepped_like(Scene scene, const Stepping& stepping) {
  const Stepping own = Plan(scene).stepping();
  if (own.integrator == stepping.integrator && own.dt == stepping.dt &&
      own.tolerance == stepping.tolerance)
    return scene;
  if (stepping.adapts()) {
    scene.integrator = stepping.integrator;
    scene.tolerance = stepping.tolerance;
  }
  scene.dt = stepping.dt;
  return scene;
}

Plan resampled(const Plan& plan, Size size) {
  Scene scene = plan.settled_scene();
  fix_spans(scene);
  scene.size = size;
  Plan other(std::move(scene));
  other.kernel.map = plan.kernel.map;
  return other;
}

bool double_is_enough(const Scene& scene) { return resolves(scene, false, 65536); }

}  // namespace swingmap
