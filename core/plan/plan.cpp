#include "core/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.hpp"
#include "core/physics/models/motion.hpp"
#include "core/plan/domains/mesh_domain.hpp"
#include "core/plan/domains/start_list.hpp"
#include "core/plan/domains/volume.hpp"
#include "core/plan/stepping/choice.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/needs.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// Before anything is known of the step.
Precision least_precision(const Scene& scene, const View& view) {
  if (scene.precision != Precision::automatic) return scene.precision;
  if (scene.model->layout != Layout::pendulum)
    return scene.model->is_drawn() ? Precision::full : Precision::single;
  // In float these would measure rounding, not the integrator or the nudge.
  const bool measures_small_things =
      scene.map->needs_double || (scene.map->has(Part::nudged_twin) && scene.nudge.value() < 5e-5);
  if (!measures_small_things && view.suits_floats()) return Precision::single;
  return scene.volume || scene.energy || is_coupled(scene) || scene.map->deepens ||
                 view.suits_doubles()
             ? Precision::full
             : Precision::deep;
}

void check_basins(const Centre& centre) {
  const Model& model = *centre.model;
  if (std::min(centre.axes[0], centre.axes[1]) >= model.shown_size)
    throw InputError(
        "basins are mapped over start values. Choose one of those for at least one axis.");
  if (!model.is_lossy(model.constants(centre.values)))
    throw InputError(
        "with no damping nothing settles, so there are no attractors. Add some drag, or choose "
        "another map.");
  if (model.depends_on_time && !model.drive_period(centre.values)) {
    throw InputError(
        "attractors are found only if the equations repeat in time. Let t enter only as in "
        "cos(w*t).");
  }
}

std::shared_ptr<const Domain> domain_of(const Scene& scene, const View& view, Precision precision) {
  if (scene.model->layout == Layout::mesh) return std::make_shared<MeshDomain>(scene, view);
  if (is_coupled(scene)) return std::make_shared<Network>(scene, view);
  scene.map->check(*scene.model);
  if (scene.map->has_labels()) check_basins(view);
  if (scene.volume) return std::make_shared<Volume>(view);
  if (precision == Precision::deep) return std::make_shared<DeepPlane>(scene, view);
  return std::make_shared<Domain>(view);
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

/// The plan is one to draw from.
Shortcuts shortcuts_for(const Plan& plan) {
  // A patch's own pendulums cost as much as a hundred cells.
  constexpr std::size_t fewest_cells = 4096;
  // Neighbours are then 20 rad apart, and seldom come near enough again to show any colour.
  constexpr double dark_parting = 3;
  const Scene& scene = plan.scene;
  const Map& map = *plan.kernel.map;
  const Model& model = *plan.kernel.model;
  if (scene.exact || plan.kernel.adapts() || plan.kernel.coupled || scene.volume || map.deepens ||
      plan.size().count() < fewest_cells)
    return {};
  // A polynomial's error is small beside the gaps between neighbours, but those may be far larger
  // than the differences in something that is conserved.
  const bool shows_errors =
      map.shows_errors || map.needs == Map::Needs::energy || map.needs == Map::Needs::formula;
  // A jump or a pulse could lie unseen between a patch's pendulums.
  const bool is_smooth =
      !model.is_abrupt() && model.has.pulses == nullptr && !map.may_be_brief && !plan.blocky;
  const bool is_fully_faded = fades(scene) && scene.fade.value() == 1;
  return {is_smooth && !shows_errors, is_fully_faded ? dark_parting - plan.view.log_gap() : never,
          scene.precision == Precision::automatic && !plan.kernel.single && !map.has_event() &&
              plan.kernel.integrator == &integrators::rk4 && !plan.view.suits_floats()};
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

Plan::Plan(Scene chosen, std::span<const double> starts) : scene(std::move(chosen)), view(scene) {
  validate(scene);
  const Model& model = *scene.model;
  constants = model.constants(view.values);
  const Precision least = least_precision(scene, view);
  domain =
      starts.empty() ? domain_of(scene, view, least) : std::make_shared<StartList>(view, starts);
  demands = domain->demands();

  const Stepping way = chosen_stepping(scene, view, demands, least);
  dt = way.dt;
  tolerance = way.tolerance;
  domain->check_step(dt);
  moment_at(scene.last_time(), dt.value());

  kernel = {.model = &model,
            .map = scene.map->after_a_transient != nullptr && scene.skip.value() > 0
                       ? scene.map->after_a_transient
                       : scene.map,
            .integrator = way.integrator,
            .lossy = demands.lossy,
            .single = way.single,
            .own_constants = domain->own_constants,
            .coupled = !domain->can.steps_apart,
            .rough_sines = !way.single && tolerance.value() >= 1e-9,
            .units = demands.units};
  if (scene.gathers()) kernel.map = &maps::gathered;
  kernel.small_turns = kernel.may_turn_small() && demands.top_speed * dt.value() <= small_turn;
  // Rounding adds up over the many laps of a shore.
  blocky = domain->is_blocky(kernel.single) || (scene.map->deepens && !view.resolves(false, 4096));
  loses_nudge =
      scene.map->has(Part::nudged_twin) && scene.nudge.value() < domain->least_nudge(kernel.single);

  bool starts_symmetric = model.symmetric && !kernel.coupled && !scene.energy;
  for (std::size_t i = 0; i < model.state_size; ++i) {
    starts_symmetric = starts_symmetric && (!model.variables[i].is_odd() || view.values[i] == 0);
  }
  motionless = starts_symmetric && model.is_parameter(view.axes[0]) &&
               model.is_parameter(view.axes[1]) &&
               derivative(model, constants, view.values.data(), 0) == State(model.state_size);
  // A turned view keeps only a symmetry about its centre.
  const bool keeps_mirror =
      view.region.rotation.is_none() || (scene.axis(0).is_odd() && scene.axis(1).is_odd());
  if (starts_symmetric && keeps_mirror && domain->can.mirrors && scene.map->symmetric) {
    mirror_x = scene.axis(0).is_odd();
    mirror_y = scene.axis(1).is_odd();
  }
}

Plan Plan::to_draw() const {
  Plan plan = *this;
  if (plan.scene.map->when_drawn != nullptr) plan.kernel.map = plan.scene.map->when_drawn;
  if (fades(plan.scene)) plan.kernel.map = plan.scene.map->when_faded;
  plan.shortcuts = shortcuts_for(plan);
  if (!plan.scene.volume) return plan;
  if (plan.scene.map->in_a_volume == nullptr) {
    throw InputError(
        "a volume is drawn by its angles or its Lyapunov exponent. Choose one of those maps, or a "
        "slice.");
  }
  plan.kernel.map = plan.scene.map->in_a_volume;
  return plan;
}

bool Plan::same_motion(const Plan& other) const {
  const bool same_step = is_deep() ? big(dt) == big(other.dt) : dt.value() == other.dt.value();
  return kernel == other.kernel && same_step && tolerance.value() == other.tolerance.value() &&
         domain->same_pendulums(*other.domain) && same_motion_settings(*this, other);
}

Scene Plan::settled_scene() const {
  Scene settled = scene;
  settled.integrator = kernel.integrator;
  settled.dt = dt;
  settled.tolerance = kernel.adapts() ? std::optional(tolerance) : std::nullopt;
  settled.precision = precision();
  return settled;
}

std::string Plan::method_text() const {
  return kernel.adapts()
             ? fmt::format("{} at tolerance {}", kernel.integrator->name, tolerance.text())
             : fmt::format("{} at dt {}", kernel.integrator->name, dt.text());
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
  scene.width = plan.view.spans[0];
  scene.height = plan.view.spans[1];
  scene.size = size;
  Plan other(std::move(scene));
  other.kernel.map = plan.kernel.map;
  other.kernel.units = plan.kernel.units;
  other.shortcuts = plan.shortcuts;
  const int samples = size.columns / plan.size().columns;
  if (size == Size{samples * plan.size().columns, samples * plan.size().rows})
    other.shortcuts.samples = samples;
  return other;
}

}  // namespace swingmap
