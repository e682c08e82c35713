#include "core/plan/stepping/sample.hpp"
#include "core/base/per_thread.hpp"

namespace swingmap {
namespace {

double narrowest_probed_span(const View& view, int axis) {
  const Variable& variable = view.axis(axis);
  return (variable.quantity == Quantity::positive ? std::abs(view.point()[axis])
                                                  : view.span_of(view.axes.at(axis))) /
         256;
}

}  // namespace

double quantile_of(std::vector<double> values, double share) {
  for (double& value : values) value = std::isnan(value) ? never : value;
  std::ranges::sort(values);
  const double rank = std::ceil(share * static_cast<double>(values.size()) - 1e-9);
  return values.at(static_cast<std::size_t>(rank) - 1);
}

void Sample::add(const Values& values) {
  const Constants constants = model->constants(values);
  if (!can_exist(constants)) return;
  ++count;
  for (std::size_t i = 0; i < model->state_size; ++i)
    numbers.push_back(model->variables[i].is_angle() ? in_one_turn(values[i]) : values[i]);
  std::copy_n(constants.begin(), model->constant_count, std::back_inserter(numbers));
}

Sample Sample::spread(const View& view, glm::dvec2 middle, glm::dvec2 span) {
  // A lattice of rank one: each axis gets `most` different values, and no two are mirror images.
  constexpr std::array<std::size_t, 3> strides{1, 19, 29};
  Sample sample{view.model, view.units};
  for (std::size_t i = 0; i < most; ++i) {
    const auto offset = [&](std::size_t axis) {
      return (static_cast<double>(i * strides.at(axis) % most) + 0.5) / most - 0.5;
    };
    Values values = view.at(middle + span * glm::dvec2(offset(0), offset(1)));
    if (view.layer_axis) values[*view.layer_axis] += span.x * offset(2);
    sample.add(values);
  }
  return sample;
}

bool Sample::are_all_alike(const View& view) {
  return view.region.span[0] < narrowest_probed_span(view, 0) ||
         view.region.span[1] < narrowest_probed_span(view, 1);
}

Sample Sample::about(const View& view) {
  // With no bounds, the width of a lone cell may hold motions quite unlike its own.
  const bool is_lone = view.cells.count() == 1 && view.model->may_run_away();
  glm::dvec2 middle = view.point();
  glm::dvec2 span;
  for (int axis = 0; axis < 2; ++axis) {
    const double wanted =
        std::max(is_lone ? 0 : view.region.bounds()[axis], narrowest_probed_span(view, axis));
    int exponent = 0;
    const double eighths = std::ceil(8 * std::frexp(wanted, &exponent));
    const double eighth = std::ldexp(1, exponent - 3);
    span[axis] = eighths * eighth;
    middle[axis] = std::round(2 * middle[axis] / eighth) * eighth / 2;
  }
  return spread(view, middle, span);
}

Sample Sample::without(std::bitset<most> dropped) const {
  Sample rest{model, units};
  const std::size_t each = model->state_size + model->constant_count;
  for (std::size_t i = 0; i < count; ++i) {
    if (dropped[i]) continue;
    std::copy_n(&numbers[i * each], each, std::back_inserter(rest.numbers));
    ++rest.count;
  }
  return rest;
}

double Sample::frequency() const {
  constexpr std::size_t stride = 5;
  static const PerThread<std::pair<Sample, double>> kept;
  auto& last = *kept;
  if (last.first == *this) return last.second;
  std::vector<double> rates;
  for (std::size_t i = 0; i < count; i += stride) {
    const double* const start = &numbers[i * (model->state_size + model->constant_count)];
    const double* const constants = start + model->state_size;
    rates.push_back(model->has.frequency({constants, constants + model->constant_count}, start));
  }
  // The fastest are left to the probe, which may find that adaptive steps suit them.
  last = {*this, rates.empty() ? 1 : quantile_of(rates, 0.7)};
  return last.second;
}

Sample Sample::every_cell(const View& view) {
  Sample sample{view.model, view.units};
  for (const Cell cell : cells_of(view.cells)) sample.add(view.at(view.point_of(cell)));
  return sample;
}

}  // namespace swingmap
