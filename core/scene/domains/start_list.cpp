#include "core/scene/domains/start_list.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/physics/systems/energy_bounds.hpp"

namespace swingmap {

StartList::StartList(const Scene& scene, std::span<const double> starts)
    : Domain(scene, {.pans = false, .mirrors = false}), starts_(starts) {
  const Model& model = *scene.model;
  const std::size_t count = starts.size() / model.shown_size;
  xs.resize(count);
  ys.resize(1);
  own_constants = false;

  const Constants constants = Domain::constants_at({});
  Specimens specimens{&model};
  std::vector<double> rates;
  for (std::size_t i = 0; i < std::min(count, Specimens::most); ++i) {
    // Golden steps do not fall in with the rows of a grid of starts.
    const double share = std::fmod(0.6180339887498949 * static_cast<double>(i), 1);
    const Values values = StartList::values_at(
        {static_cast<int>(count <= Specimens::most ? static_cast<double>(i)
                                                   : share * static_cast<double>(count)),
         0});
    specimens.add(values);
    if (model.system == nullptr) rates.push_back(model.pace(values));
  }
  pace_ = {rates.empty() ? specimens.pace() : std::ranges::max(rates), top_speed(),
           model.is_lossy(constants), specimens};
  if (model.system != nullptr) pace_.lossy = pace_.top_speed == never;
}

Values StartList::values_at(Cell cell) const {
  const std::size_t size = centre().model->shown_size;
  Values values = centre().values;
  std::copy_n(&starts_[static_cast<std::size_t>(cell.column) * size], size, values.begin());
  return values;
}

// A bound holds for any angles, so only starts that differ otherwise need one of their own.
double StartList::top_speed() const {
  const Model& model = *centre().model;
  const std::size_t size = model.shown_size;
  const Constants constants = constants_at({});
  std::vector<double> tops(xs.size());
  for_each_index(tops.size(), cells_a_task, [&](std::size_t row) {
    bool is_like_first = row > 0;
    for (std::size_t i = 0; i < size && is_like_first; ++i)
      is_like_first = model.variables[i].is_angle() || starts_[row * size + i] == starts_[i];
    if (is_like_first) return;
    const Values values = values_at({static_cast<int>(row), 0});
    if (model.system == nullptr) {
      tops[row] = model.bounds(constants, values.data()).top_speed;
    } else {
      // It is too slow to find for each.
      tops[row] = row == 0 ? top_speed_of(*model.system, constants, values.data()) : never;
    }
  });
  return std::ranges::max(tops);
}

}  // namespace swingmap
