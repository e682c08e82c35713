#include "core/output/export/thumbnail.hpp"

#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/output/export/picture.hpp"
#include "core/plan/domains/network.hpp"

namespace swingmap {
namespace {

constexpr double most_thumbnail_steps = 2e9;
/// The steps of a deep view's survey each cost as much as this many pendulums'.
constexpr double survey_weight = 3e4;
constexpr int thumbnail_volume = 28;

/// So few cells are stepped through an island's first laps sooner than its boxes could be fitted.
void sketch_shore(Scene& scene) {
  const View view(scene);
  const double time = std::min(scene.time.value(), 20 * view.units.short_run());
  if (view.region.span.x < 5e-4 * view.span_of(view.axes[0])) return;
  scene.exact = true;
  scene.tolerance = Number(1e-5);
  scene.time = Number(time);
  scene.end_time.reset();
}

}  // namespace

Scene shrunk(Scene scene, glm::ivec2 pixels) {
  scene.supersample = scene.cell_size = 1;
  scene.show_axes = false;
  if (scene.volume) scene.volume = std::min(*scene.volume, thumbnail_volume);
  if (scene.volume || scene.model->is_drawn()) {
    scene.size = {pixels.x, pixels.y};
  } else if (!is_coupled(scene)) {
    // The whole view fits, and cells of the same shape fill the rest.
    const glm::dvec2 cells = as_vector(scene.size);
    const glm::dvec2 fit = cells / glm::dvec2(pixels);
    const glm::dvec2 span = View(scene).region.span * std::max(fit.x, fit.y) / fit;
    scene.width = Number(span.x);
    scene.height = Number(span.y * stretch_of(scene));
    scene.size = {pixels.x, pixels.y};
  }
  return scene;
}

Image thumbnail_of(Scene scene, glm::ivec2 pixels, const Progress& progress) {
  if (scene.time.value() == 0) scene.time = Number(scene.end_time ? 0.4 * scene.last_time() : 4.0);
  scene = shrunk(std::move(scene), pixels);
  // With no smoothing, the fringes of the chaos would be specks.
  scene.fade_cells = std::min(pixels.x, pixels.y);
  if (scene.map->deepens) sketch_shore(scene);
  const Plan bare(scene);
  const double cells =
      static_cast<double>(bare.size().count()) + (bare.is_deep() ? survey_weight : 0);
  if (!scene.map->deepens && cells * scene.time.value() / bare.dt.value() > most_thumbnail_steps)
    return {};
  CpuEngine engine;
  return draw_image(Plan(scene.exact ? scene : with_spread(scene)), engine, progress);
}

}  // namespace swingmap
