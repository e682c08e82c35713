#include "core/compute/laps/gate.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <typeinfo>

#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

/// In the variables' units. A wider view holds too much for one plane, or for the boxes to pay.
constexpr double widest_gated_view = 0.6;
/// Origins lie on a lattice, so that a pan or a zoom seldom changes the gate.
constexpr double origin_spacing = 1.0 / 8;
constexpr int normal_axis = 3;

std::span<const double> numbers_of(const glm::dvec4& vector, const Model& model) {
  return {glm::value_ptr(vector), model.state_size};
}

bool is_plain_plane(const Plan& plan) {
  const Model& model = *plan.kernel.model;
  const Domain& domain = *plan.domain;
  return typeid(domain) == typeid(Domain) && plan.kernel.map->deepens && !plan.scene.exact &&
         plan.kernel.integrator == &integrators::adaptive && !plan.kernel.single &&
         std::max(plan.view.axes[0], plan.view.axes[1]) < model.shown_size &&
         model.state_size <= 4 && !model.is_linear && !model.is_abrupt() &&
         model.has.pulses == nullptr && can_exist(plan.constants);
}

}  // namespace

std::optional<Gate> Gate::of(const Plan& plan) {
  if (!is_plain_plane(plan)) return std::nullopt;
  const Model& model = *plan.kernel.model;
  const View& view = plan.view;
  Gate gate;
  gate.model = &model;
  gate.kernel = {.model = &model,
                 .map = &maps::survival,
                 .integrator = &integrators::adaptive,
                 .lossy = plan.kernel.lossy,
                 .single = false,
                 .units = plan.kernel.units};
  gate.constants = plan.constants;
  gate.period = model.drive_period(view.values).value_or(0);
  gate.tick = view.tick();
  for (std::size_t i = 0; i < model.state_size; ++i)
    gate.unit[static_cast<int>(i)] = plan.kernel.units.of(i);
  gate.origin = gate.start_at(view.values).point;
  const Exprs state = inputs(Op::lane, 0, model.state_size);
  gate.rates_ = &model.memo.get(0, [&] { return Function(slope_graph(model, state), false); });

  if (gate.is_driven()) {
    // Any other variables are the drive's own, which repeat.
    gate.origin.x = gate.origin.y = 0;
    gate.axes_[across].x = gate.axes_[aside].y = 1;
    gate.wraps_ = model.variables[0].is_angle();
    return model.shown_size == 2 && !model.variables[1].is_angle() ? std::optional(gate)
                                                                   : std::nullopt;
  }
  const glm::dvec2 units(plan.kernel.units.of(view.axes[0]), plan.kernel.units.of(view.axes[1]));
  if (model.shown_size != 4 || !model.has.energy || model.depends_on_time ||
      model.is_lossy(plan.constants) ||
      glm::any(glm::greaterThan(view.region.span / units, glm::dvec2(widest_gated_view))))
    return std::nullopt;
  gate.energy_ = &model.memo.get(0, [&] {
    Exprs results{model.energy(inputs(Op::lane, 4, model.constant_count), state.data())};
    for (const Expr& variable : state)
      results.push_back(tangents({results[0]}, {variable}, {1})[0]);
    return Function(results, false);
  });
  gate.origin = glm::round(gate.origin / origin_spacing) * origin_spacing;
  return gate.lay_plane() ? std::optional(gate) : std::nullopt;
}

bool Gate::lay_plane() {
  // A typed energy need not be one that is kept.
  const glm::dvec4 anywhere = origin + glm::dvec4(0.11, 0.23, -0.17, 0.07);
  const double kept =
      glm::dot(glm::normalize(flow_at(anywhere, 0)), glm::normalize(level_at(anywhere).gradient));
  const Level level = level_at(origin);
  base_energy_ = level.energy;
  steepness_ = glm::length(level.gradient);
  axes_[energy] = level.gradient / steepness_;
  axes_[normal_axis] = glm::normalize(flow_at(origin, 0));
  if (!(std::abs(kept) < 1e-10 && std::abs(glm::dot(axes_[energy], axes_[normal_axis])) < 1e-10))
    return false;

  // What is left of the variables' own directions, positions first, keeps a symmetry in sight.
  int next = across;
  for (const double least : {0.6, 0.3}) {
    for (const int variable : {0, 2, 1, 3}) {
      glm::dvec4 rest(0);
      rest[variable] = 1;
      for (int other = 0; other < 4; ++other) rest -= glm::dot(rest, axes_[other]) * axes_[other];
      if (next <= aside && glm::length(rest) > least) axes_[next++] = glm::normalize(rest);
    }
  }
  return next > aside;
}

Phase Gate::start_at(const Values& values) const {
  Phase start;
  for (std::size_t i = 0; i < model->state_size; ++i) {
    const auto place = static_cast<int>(i);
    start.point[place] =
        model->variables[i].is_angle() ? in_one_turn(values[i]) : values[i] / unit[place];
    start.nudge[place] = model->nudge_along(i, kernel.units);
  }
  return start;
}

glm::dvec4 Gate::flow_at(const glm::dvec4& state, double time) const {
  glm::dvec4 flow(0);
  (*rates_)(
      {numbers_of(state * unit, *model), {constants.data(), model->constant_count}, {&time, 1}},
      glm::value_ptr(flow));
  return flow / unit;
}

Gate::Level Gate::level_at(const glm::dvec4& state) const {
  std::array<double, 5> found{};
  (*energy_)({numbers_of(state * unit, *model), {constants.data(), model->constant_count}},
             found.data());
  return {(found[0] - base_energy_) / steepness_, glm::make_vec4(&found[1]) * unit / steepness_};
}

glm::dvec4 Gate::offset_of(const glm::dvec4& state) const {
  glm::dvec4 offset = state - origin;
  for (const std::size_t i : model->angles)
    offset[static_cast<int>(i)] = wrapped(offset[static_cast<int>(i)]);
  return offset;
}

std::array<double, Gate::plane_size> Gate::plane() const {
  const glm::dvec4& normal = axes_[normal_axis];
  return {origin.x, origin.y, origin.z, origin.w, normal.x, normal.y, normal.z, normal.w};
}

double Gate::time_to_reach(const glm::dvec4& state, double time) const {
  if (is_driven()) return std::round(time / period) * period - time;
  const double height = height_of(*model, plane().data(), glm::value_ptr(state));
  if (height == far) return never;
  return height == 0 ? 0 : -height / glm::dot(flow_at(state, time), axes_[normal_axis]);
}

std::optional<Phase> Gate::enter(const Phase& state, double time) const {
  const glm::dvec4 offset = offset_of(state.point);
  if (is_driven()) return Phase{offset * axes_, state.nudge * axes_};
  const glm::dvec4 flow = flow_at(state.point, time);
  const double rise = glm::dot(flow, axes_[normal_axis]);
  if (!(rise > 0.2 * glm::length(flow))) return std::nullopt;
  const glm::dvec4 nudge = state.nudge - glm::dot(state.nudge, axes_[normal_axis]) / rise * flow;
  const Level level = level_at(origin + offset);
  Phase place{offset * axes_, nudge * axes_};
  place.point[energy] = level.energy;
  place.nudge[energy] = glm::dot(level.gradient, nudge);
  // Two states can have the same coordinates, and only one of them is the gate's.
  const std::optional<Phase> back = leave(place);
  if (!back || glm::length(offset_of(back->point) - offset) > 1e-8) return std::nullopt;
  return place;
}

std::optional<Phase> Gate::leave(const Phase& place) const {
  const auto in_plane = [&](const glm::dvec4& own) {
    return own[across] * axes_[across] + own[aside] * axes_[aside];
  };
  Phase state{origin + in_plane(place.point), in_plane(place.nudge)};
  // Newton's method. What is left after a correction is about its square.
  for (int round = 0; !is_driven(); ++round) {
    const Level level = level_at(state.point);
    const double slope = glm::dot(level.gradient, axes_[energy]);
    if (!(slope > 0.1) || round == 12) return std::nullopt;
    const double correction = (place.point[energy] - level.energy) / slope;
    state.point += correction * axes_[energy];
    if (std::abs(correction) > 1e-9) continue;
    state.nudge +=
        (place.nudge[energy] - glm::dot(level.gradient, state.nudge)) / slope * axes_[energy];
    break;
  }
  for (const std::size_t i : model->angles)
    state.point[static_cast<int>(i)] = in_one_turn(state.point[static_cast<int>(i)]);
  return state;
}

}  // namespace swingmap
