#include "core/base/field.hpp"
#include "core/graph/portable.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

Expr sum_of_sizes(const Exprs& tangent) {
  Expr size;
  for (const Expr& part : tangent) size = size + abs(part);
  return size;
}

/// Record: the state, its tangent, then how many times the tangent was rescaled.
template <bool IsMeasured>
Exprs stepped_with_tangent(const Stepper& stepper, const Exprs& record) {
  const std::size_t n = stepper.model.state_size;
  const Exprs both =
      step_with_tangent(stepper, slice(record, 0, n), slice(record, n, n), IsMeasured ? 1 : 0);
  Exprs next = slice(both, 0, n);
  const Exprs tangent = slice(both, n, n);
  const Expr size = sum_of_sizes(tangent);
  const auto by_size = [&](double if_over, double if_under, double otherwise) {
    return if_positive(size - tangent_rescale, if_over,
                       if_positive(1 / tangent_rescale - size, if_under, otherwise));
  };
  for (const Expr& part : tangent) {
    next.push_back(by_size(1 / tangent_rescale, tangent_rescale, 1) * part);
  }
  return joined(next, {record.back() + by_size(1, -1, 0)});
}

/// The square of the factor by which the tangent has grown, apart from its rescalings.
template <class T>
T square_growth(const Model& model, const T* record) {
  const std::size_t n = model.state_size;
  T square = 1e-30;  // A motion that sticks leaves nothing of it.
  for (const T& part : std::span(record + n, n)) square = square + part * part;
  return square / static_cast<double>(model.watched.size());
}

double a_rescaling() {
  static const double logarithm = portable::log(tangent_rescale);
  return logarithm;
}

/// The logarithm of the factor by which the tangent has grown.
template <class T>
T growth_of(const Model& model, const T* record) {
  using portable::log;
  return log(square_growth(model, record)) / 2 + record[2 * model.state_size] * a_rescaling();
}

/// Record: the same, and then the transient. Until that ends, the tangent only turns.
Exprs stepped_after_transient(const Stepper& stepper, const Exprs& record) {
  const std::size_t n = stepper.model.state_size;
  Exprs next = stepped_with_tangent<true>(stepper, slice(record, 0, 2 * n + 1));
  const Expr skipped = generic::clamp((record.back() - stepper.time) / (stepper.h + tiny()), 0, 1);
  const Expr shrinking = exp(-skipped * growth_of(stepper.model, next.data()));
  for (std::size_t i = n; i < 2 * n; ++i) next[i] = shrinking * next[i];
  return joined(next, {record.back()});
}

double measured_growth(const Reading& at) {
  const double growth = growth_of(at.model, at.record);
  return std::isfinite(growth) ? growth : blown_up;
}

Expr growth_graph(const GraphReading& at) { return growth_of(at.model, at.record.data()); }

double lyapunov_exponent(const Reading& at) {
  return at.time == 0 ? 0 : measured_growth(at) / at.time;
}

Expr exponent_graph(const GraphReading& at) {
  return if_positive(at.time, growth_graph(at) / at.time, 0);
}

}  // namespace

bool has_grown_past(const Model& model, const double* record, double growth) {
  // It is asked of every cell many times, so the exponent stands in for the logarithm.
  return std::logb(square_growth(model, record)) * std::numbers::ln2 / 2 +
             record[2 * model.state_size] * a_rescaling() >
         growth;
}

void scale_growth(const Model& model, double* record, double factor) {
  record[2 * model.state_size] += growth_of(model, record) * (factor - 1) / a_rescaling();
}

Exprs step_with_tangent(const Stepper& stepper, const Exprs& state, const Exprs& tangent,
                        double weight) {
  const std::size_t n = state.size();
  const Step step = stepper.step(state);
  Exprs next = stepper.with_angles_wrapped(step.state);
  Exprs nudge = tangent;
  for (std::size_t i = 0; i < n; ++i) nudge[i] = nudge[i] * stepper.units.of(i);
  Exprs slopes = tangents(joined(next, step.error), state, nudge);
  for (std::size_t i = 0; i < slopes.size(); ++i)
    slopes[i] = slopes[i] * (1 / stepper.units.of(i % n));
  // The state would overflow as it grew, and the tangent does not depend on it.
  if (weight > 0 && stepper.model.is_linear) next = Exprs(n);
  if (weight > 0 && stepper.error != nullptr) {
    // A motion that sticks may leave nothing of the tangent but rounding.
    Expr before = tiny();
    for (std::size_t i = 0; i < n && stepper.model.is_abrupt(); ++i)
      before = before + abs(tangent[i]);
    *stepper.error = *stepper.error + weight * sum_of_sizes(slice(slopes, n, n)) /
                                          (sum_of_sizes(slice(slopes, 0, n)) + before);
  }
  return joined(next, slice(slopes, 0, n));
}

constinit const Map maps::lyapunov{
    .name = "lyapunov",
    .title = "Lyapunov exponent",
    .help = "How fast a tiny nudge grows: near 0 on islands of stability, high in chaos",
    .quantity = "Lyapunov exponent",
    .unit = "1/s",
    .key_title = "Lyapunov (1/s)",
    .record = {Part::state, Part::tangent, Part::sum},
    .step = stepped_with_tangent<true>,
    .measure = lyapunov_exponent,
    .measure_graph = exponent_graph,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{0, 0.8 / scales.tick};
        },
    .after_a_transient = &late_lyapunov,
    .in_a_volume = &voxels,
};

constinit const Map maps::late_lyapunov{
    .name = "lyapunov",
    .quantity = "Lyapunov exponent",
    .unit = "1/s",
    .record = {Part::state, Part::tangent, Part::sum, Part::skip},
    .step = stepped_after_transient,
    .measure =
        [](const Reading& at) {
          const double counted = at.time - at.record[2 * at.model.state_size + 1];
          return counted > 0 ? measured_growth(at) / counted : 0;
        },
    .measure_graph =
        [](const GraphReading& at) {
          const Expr counted = at.time - at.record[2 * at.model.state_size + 1];
          return if_positive(counted, growth_graph(at) / counted, 0);
        },
};

constinit const Map maps::voxels{
    .name = "voxels",
    .record = {Part::state, Part::tangent, Part::sum},
    .step = stepped_with_tangent<false>,
    .shows = Map::Shows::state_and_number,
    .measure = lyapunov_exponent,
    .measure_graph = exponent_graph,
};

constinit const Map maps::faded{
    .name = "faded",
    .record = {Part::state, Part::tangent, Part::sum},
    .step = stepped_with_tangent<false>,
    .shows = Map::Shows::state_and_number,
    .measure = measured_growth,
    .measure_graph = growth_graph,
};

}  // namespace swingmap
