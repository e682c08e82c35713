#include "core/plan/domains/start_list.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace swingmap {

StartList::StartList(const View& view, std::span<const double> starts)
    : Domain(view, {.pans = false, .mirrors = false}), starts_(starts) {
  const Model& model = *view.model;
  const std::size_t count = starts.size() / model.shown_size;
  xs.resize(count);
  ys.resize(1);
  own_constants = false;

  const Constants constants = Domain::constants_at({});
  Sample sample{&model};
  double frequency = 0;
  std::vector<Values> tried;
  for (std::size_t i = 0; i < std::min(count, Sample::most); ++i) {
    const double row = count <= Sample::most ? static_cast<double>(i)
                                             : golden_share(i) * static_cast<double>(count);
    const Values values = StartList::values_at({static_cast<int>(row), 0});
    sample.add(values);
    if (i % 8 == 0 || count < 16) tried.push_back(values);
    if (!model.has.frequency) frequency = std::max(frequency, model.frequency(values));
  }
  sample.units = model.units(tried);
  demands_ = {model.has.frequency ? sample.frequency() : frequency, top_speed(),
              model.is_lossy(constants), sample, sample.units};
  if (!model.has.bounds) demands_.lossy = demands_.top_speed == never;
}

Values StartList::values_at(Cell cell) const {
  const std::size_t size = view().model->shown_size;
  Values values = view().values;
  std::copy_n(&starts_[static_cast<std::size_t>(cell.column) * size], size, values.begin());
  return values;
}

// A bound holds for any angles, so only starts that differ otherwise need one of their own.
double StartList::top_speed() const {
  const Model& model = *view().model;
  const std::size_t size = model.shown_size;
  const Constants constants = constants_at({});
  std::vector<double> tops(xs.size());
  for_each_index(tops.size(), cells_a_task, [&](std::size_t row) {
    bool is_like_first = row > 0;
    for (std::size_t i = 0; i < size && is_like_first; ++i)
      is_like_first = model.variables[i].is_angle() || starts_[row * size + i] == starts_[i];
    if (is_like_first) return;
    const Values values = values_at({static_cast<int>(row), 0});
    // Sampled bounds are too slow to find for each.
    const auto& bounds = model.has.bounds ? model.has.bounds : model.has.sampled_bounds;
    tops[row] = model.has.bounds || row == 0 ? bounds(constants, values.data()).top_speed : never;
  });
  return std::ranges::max(tops);
}

}  // namespace swingmap
