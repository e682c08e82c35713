#include "core/scene/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/physics/models/motion.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

constexpr double longest_default_step = 0.1;

/// The rate in 1/s that a step has to follow, and whether anything in view is damped.
struct Pace {
  double typical = 0;
  double top_speed = 0;
  bool lossy = false;
};

/// Samples a lattice that does not depend on the scene's size, so neither does the step. A mass or
/// length axis runs down to infinitely fast pendulums, so the fastest twentieth is left out; but
/// not on a plane, where those are the few by the source.
Pace pace_of(const Scene& scene, const Centre& centre) {
  const std::array<Number, 2> spans = spans_of(scene);
  const bool only_angles = scene.axis(0).is_angle() && scene.axis(1).is_angle();
  const int reach = only_angles ? 0 : 16;
  Pace pace;
  std::vector<double> rates;
  for (int i = -reach; i <= reach; ++i) {
    for (int j = -reach; j <= reach; ++j) {
      const glm::dvec2 offset(spans[0].value() * i / 32, spans[1].value() * j / 32);
      const Values values = centre.at(centre.point() + offset);
      const Constants constants = scene.model->constants(values);
      if (!can_exist(constants)) continue;
      const Bounds bounds = scene.model->bounds(constants, values.data());
      pace.lossy = pace.lossy || scene.model->is_lossy(constants);
      pace.top_speed = std::max(pace.top_speed, bounds.top_speed);
      rates.push_back(std::max(bounds.pace, bounds.decay_rate / 4));
    }
  }
  std::sort(rates.begin(), rates.end());
  const bool has_offset =
      scene.axis(0).quantity == Quantity::offset || scene.axis(1).quantity == Quantity::offset;
  pace.typical = has_offset ? rates.back() : rates.at(rates.size() * 19 / 20);
  return pace;
}

/// The largest of 1, 2, 2.5 or 5 times a power of ten that is within `longest`.
Number round_step(double longest) {
  const auto exponent = static_cast<int>(std::floor(std::log10(std::max(longest, 1e-300))));
  Number step;
  for (const char* digits : {"5", "2.5", "2", "1"}) {
    step = Number(Number::parse(fmt::format("{}e{}", digits, exponent)).value());
    if (step.value() <= longest) break;
  }
  return step;
}

/// The size of the numbers along an axis, which sets their rounding.
double magnitude_along(const Scene& scene, std::size_t axis) {
  const Variable& variable = scene.axis(axis);
  const double middle = std::abs(centre_of(scene).point()[static_cast<int>(axis)]);
  // Whatever an angle or speed starts at, it soon swings through its whole range, and a tiny drag
  // is added to forces of the usual size. Only masses, lengths and the like set their own scale.
  return std::max(middle, variable.quantity == Quantity::positive ? 0 : variable.span / 2);
}

/// Rounding adds up along a run, so a picture turns rough well before cells are one unit apart.
template <class Scalar>
bool resolves(const Scene& scene, double units) {
  const glm::dvec2 cell = cell_spans(scene);
  const double least = units * scene.supersample * std::numeric_limits<Scalar>::epsilon();
  return cell.x >= least * magnitude_along(scene, 0) && cell.y >= least * magnitude_along(scene, 1);
}

bool single_is_enough(const Scene& scene) {
  // In float these would measure rounding, not the integrator or the nudge.
  const bool measures_small_things =
      scene.map->needs_double || scene.integrator == Integrator::dop853 ||
      (scene.map->has(Part::nudged_twin) && scene.nudge.value() < 5e-5);
  return !measures_small_things && resolves<float>(scene, 32);
}

Precision chosen_precision(const Scene& scene) {
  if (scene.precision != Precision::automatic) return scene.precision;
  if (scene.model->layout != Layout::pendulum)
    return scene.model->layout == Layout::chain ? Precision::full : Precision::single;
  if (single_is_enough(scene)) return Precision::single;
  return scene.volume || is_coupled(scene) || double_is_enough(scene) ? Precision::full
                                                                      : Precision::deep;
}

Tile tile_of(const Scene& scene) {
  const Region view = region_of(scene);
  if (std::max(view.span.x, view.span.y) < 0.999 * least_span) {
    throw InputError("the view is {:.3g} across, and the limit is {:g}. Widen it.",
                     std::max(view.span.x, view.span.y), least_span);
  }
  return Tile(view);
}

/// The smallest nudge that still counts for a few hundred units of rounding once it is in doubles.
double least_nudge(const Plan& plan) {
  if (plan.tile) return std::min(1e-13, 1e-10 * std::max(plan.tile->reach.x, plan.tile->reach.y));
  return plan.kernel.single ? 1e-6 : 1e-13;
}

void check_stability(double fastest, const Number& dt) {
  // RK4 makes any vibration grow that turns through more than 2√2 radians in a step.
  const double longest = 2 * std::numbers::sqrt2 / fastest;
  if (dt.value() <= longest) return;
  throw InputError(
      "a step of {} s is unstable for springs that ring at up to {:.4g} rad/s. Give a dt well "
      "below {:.3g}, or leave it automatic.",
      dt.text(), fastest, longest);
}

/// The values that are the same for every cell, with all their digits.
Assignments off_axes(const Scene& scene) {
  Assignments values = scene.values;
  for (const std::string& axis : scene.axes) values.erase(axis);
  return values;
}

/// Whether the settings that change the motion agree, but for those that plans compare better.
bool same_motion_settings(const Plan& a, const Plan& b) {
  return std::ranges::all_of(all_settings(), [&](const Setting& setting) {
    // Different texts of these can settle on one step and kernel.
    const bool is_settled =
        setting.name == "dt" || setting.name == "precision" || setting.name == "map";
    const bool is_idle = setting.name == "edges" && !a.network;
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

Plan::Plan(Scene chosen) : scene(std::move(chosen)), centre(centre_of(scene)) {
  validate(scene);
  const Model& model = *scene.model;
  constants = model.constants(centre.values);
  if (is_coupled(scene)) network.emplace(scene);
  const Precision wanted = chosen_precision(scene);
  if (wanted == Precision::deep) tile = tile_of(scene);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const CellStarts starts(scene, axis);
    for (int i = 0; i < starts.count; ++i) {
      const Big start = starts[i];
      (axis == 0 ? xs : ys).push_back(start.toDouble());
      places.at(axis).push_back(tile ? tile->place_of(start, axis) : start.toDouble());
    }
  }
  if (scene.volume) {
    z_axis = layer_axis(scene).value();
    const std::vector<double> layer = std::exchange(ys, {});
    const CellStarts layers(scene, 2);
    for (int i = 0; i < layers.count; ++i) {
      ys.insert(ys.end(), layer.begin(), layer.end());
      zs.resize(ys.size(), layers[i].toDouble());
    }
    places[1] = ys;
  }

  Pace pace = model.layout == Layout::pendulum ? pace_of(scene, centre) : Pace();
  const Network::Rates rates = network ? network->fastest(centre) : Network::Rates();
  pace.typical = std::max(pace.typical, rates.pace);
  const bool eighth_order = scene.integrator == Integrator::dop853;
  const double radians_a_step = eighth_order ? 0.4 : 0.12;
  dt = scene.dt.value_or(round_step(std::min(radians_a_step / pace.typical, longest_default_step)));
  if (network) check_stability(rates.springs, dt);
  moment_at(scene.last_time(), dt.value());

  kernel.model = &model;
  kernel.map = scene.map;
  // Cells that can't exist are found through their constants.
  kernel.own_constants = std::any_of(centre.axes.begin(), centre.axes.end(), [&](std::size_t i) {
    return model.is_parameter(i) || model.variables[i].quantity == Quantity::positive;
  });
  kernel.lossy = pace.lossy;
  kernel.coupled = network.has_value();
  kernel.single = wanted == Precision::single;
  // Along a parameter axis the lattice may have missed the fastest pendulum.
  const bool turns_are_small =
      !kernel.own_constants && !kernel.lossy && pace.top_speed * dt.value() <= small_turn;
  kernel.method = eighth_order      ? Method::dop853
                  : turns_are_small ? Method::rk4_small_turns
                                    : Method::rk4;
  blocky = !tile && model.layout == Layout::pendulum &&
           (kernel.single ? !resolves<float>(scene, 2) : !resolves<double>(scene, 2));
  loses_nudge = scene.map->has(Part::nudged_twin) && scene.nudge.value() < least_nudge(*this);

  bool starts_symmetric = model.symmetric && !network;
  for (std::size_t i = 0; i < model.state_size; ++i) {
    starts_symmetric = starts_symmetric && (!model.variables[i].is_odd() || centre.values[i] == 0);
  }
  motionless = starts_symmetric && model.is_parameter(centre.axes[0]) &&
               model.is_parameter(centre.axes[1]) &&
               derivative(model, constants, centre.values.data(), 0) == State{};
  if (network && kernel.own_constants && model.layout == Layout::pendulum) {
    for (const Cell corner : {Cell{0, 0}, Cell{size().columns - 1, size().rows - 1}}) {
      if (!can_exist(constants_at(corner)))
        throw InputError(
            "some of this view's pendulums can't exist, so it can't be coupled. Narrow it or move "
            "it.");
    }
  }
  if (starts_symmetric && !tile && scene.map->symmetric) {
    mirror_x = scene.axis(0).is_odd();
    mirror_y = scene.axis(1).is_odd();
  }
}

Plan Plan::to_draw(Scene chosen) {
  Plan plan(std::move(chosen));
  if (!plan.scene.volume) return plan;
  if (plan.scene.map != &maps::state && plan.scene.map != &maps::lyapunov) {
    throw InputError(
        "a volume is drawn by its angles or its Lyapunov exponent. Choose one of those maps, or a "
        "slice.");
  }
  plan.kernel.map = &maps::lyapunov;
  plan.for_voxels = true;
  return plan;
}

bool Plan::same_motion(const Plan& other) const {
  // A volume keeps its pendulums only while it stays put.
  if (zs != other.zs || (!zs.empty() && places != other.places)) return false;
  if (tile != other.tile) return false;
  if (network && scene.lists != other.scene.lists) return false;
  if (tile && (big(dt) != big(other.dt) || off_axes(scene) != off_axes(other.scene))) return false;
  return kernel == other.kernel && dt.value() == other.dt.value() &&
         centre.axes == other.centre.axes && centre.following == other.centre.following &&
         centre.at({1, 1}) == other.centre.at({1, 1}) && same_motion_settings(*this, other);
}

Scene Plan::settled_scene() const {
  Scene settled = scene;
  settled.dt = dt;
  settled.precision = precision();
  return settled;
}

bool double_is_enough(const Scene& scene) { return resolves<double>(scene, 65536); }

}  // namespace swingmap
