#include "core/base/field.hpp"
#include "core/graph/portable.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// Record: the state, its tangent, then how many times the tangent was rescaled.
Exprs stepped_with_tangent(const Stepper& stepper, const Exprs& record) {
  const std::size_t n = stepper.model.state_size;
  const Exprs state = slice(record, 0, n);
  Exprs next = step_state(stepper, state);
  const Exprs tangent = tangents(next, state, slice(record, n, n));
  Expr size;
  for (const Expr& part : tangent) size = size + abs(part);
  const auto by_size = [&](double if_over, double if_under, double otherwise) {
    return if_positive(size - tangent_rescale, if_over,
                       if_positive(1 / tangent_rescale - size, if_under, otherwise));
  };
  for (const Expr& part : tangent) {
    next.push_back(by_size(1 / tangent_rescale, tangent_rescale, 1) * part);
  }
  return joined(next, {record.back() + by_size(1, -1, 0)});
}

double lyapunov_exponent(const Reading& at) {
  if (at.time == 0) return 0;
  const std::size_t n = at.model.state_size;
  double square = 0;
  for (const double part : std::span(at.record + n, n)) square += part * part;
  static const double a_rescaling = portable::log(tangent_rescale);
  const double rescaled = at.record[2 * n] * a_rescaling;
  const double growth =
      portable::log(square / static_cast<double>(at.model.watched.size())) / 2 + rescaled;
  return std::isfinite(growth) ? growth / at.time : blown_up;
}

}  // namespace

constinit const Map maps::lyapunov{
    .name = "lyapunov",
    .title = "Lyapunov exponent",
    .help = "How fast a tiny nudge grows: near 0 on islands of stability, high in chaos",
    .quantity = "Lyapunov exponent",
    .unit = "1/s",
    .key_title = "Lyapunov (1/s)",
    .record = {Part::state, Part::tangent, Part::sum},
    .step = stepped_with_tangent,
    .measure = lyapunov_exponent,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{0, 0.8 / scales.tick};
        },
};

constinit const Map maps::voxels{
    .name = "voxels",
    .record = {Part::state, Part::tangent, Part::sum},
    .step = stepped_with_tangent,
    .shows = Map::Shows::state_and_number,
    .measure = lyapunov_exponent,
};

}  // namespace swingmap
