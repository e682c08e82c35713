#include "core/output/colour/contrast.hpp"

#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/plan/stepping/sample.hpp"

namespace swingmap {
namespace {

/// The times that a torus must repeat for the view's smooth parts to go round it about once.
int repeats_for(const Scene& scene) {
  constexpr int side = 32;
  constexpr double widest_smooth_gap = 0.4;
  const Plan plan = resampled(Plan(scene).to_draw(), {side, side});
  CpuEngine engine;
  const Field field = compute_field(plan, engine);
  const Colouring colouring(plan.scene);
  const auto tone = [&](int column, int row) {
    return shading::tone_of(colouring.rule(), shading::Tuning(colouring.tuning().data()),
                            field.at({column, row}));
  };
  std::vector<double> gaps;
  for (const auto [column, row] : cells_of({side - 1, side - 1})) {
    const auto own = tone(column, row);
    double gap = 0;
    for (const auto& other : {tone(column + 1, row), tone(column, row + 1)})
      gap += std::hypot(wrapped(other.first - own.first), wrapped(other.second - own.second));
    if (gap > 0 && gap < widest_smooth_gap) gaps.push_back(gap);
  }
  if (gaps.size() < side) return 1;
  return static_cast<int>(std::clamp<double>(
      std::round(1.5 * two_pi / side / quantile_of(gaps, 0.5)), 1, most_repeats));
}

}  // namespace

Scene with_full_contrast(Scene scene) {
  if (!is_on_a_range(scene)) {
    scene.palette_repeat = repeats_for(scene);
  } else if (scene.map->deepens) {
    scene.range.reset();  // It then follows the view.
  } else if (const auto range = range_in_view(scene)) {
    scene.range = range;
  }
  return scene;
}

}  // namespace swingmap
