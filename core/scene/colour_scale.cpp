#include "core/scene/colour_scale.hpp"

#include <algorithm>
#include <cmath>

#include "core/scene/masses.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

std::string_view suited_palette(const Scene& scene) {
  // The others are darkest at rest, which is all that lasts of a volume.
  if (scene.volume || colouring_variables(scene)) return "spectrum";
  if (scene.model->layout == Layout::mesh) return "opal";
  if (scene.model->layout != Layout::pendulum && scene.map->is_state()) return "waves";
  return scene.map->palette;
}

}  // namespace

double ColourScale::extent() const { return log ? std::log(high / low) : high - low; }

double ColourScale::share_of(double value) const {
  const auto ln = [](double x) { return std::log(x); };
  return share_along(value, low, extent(), log ? &ln : nullptr);
}

bool has_miniatures(const Model& model) {
  const std::size_t shapes = model.has.drawing.kinds.size();
  return model.has.arms || (shapes > 0 && shapes <= most_miniature_shapes);
}

bool has_miniatures(const Scene& scene) {
  return scene.map->is_state() && scene.cell_size >= least_miniature &&
         has_miniatures(*scene.model);
}

bool can_fade(const Scene& scene) {
  return scene.map->when_faded != nullptr && !scene.volume && !is_coupled(scene);
}

bool fades(const Scene& scene) {
  return scene.fade.value() > 0 && can_fade(scene) && !has_miniatures(scene);
}

const Palette& palette_of(const Scene& scene) {
  std::vector<std::string_view> names;
  for (const Palette& own : scene.palettes) names.emplace_back(own.name);
  for (const Palette& built_in : built_in_palettes()) names.emplace_back(built_in.name);
  const std::size_t found =
      find_name("palette", scene.palette.empty() ? suited_palette(scene) : scene.palette, names);
  const std::size_t owned = scene.palettes.size();
  return found < owned ? scene.palettes[found] : built_in_palettes()[found - owned];
}

std::optional<std::array<std::size_t, 2>> colouring_variables(const Scene& scene) {
  const Model& model = *scene.model;
  if (!scene.map->is_state() || model.layout != Layout::pendulum) return std::nullopt;
  if (!scene.colour_by.empty())
    return std::array{model.index_of(scene.colour_by[0]), model.index_of(scene.colour_by[1])};
  const bool is_one_arm = model.angles.size() == 1 && model.watched.size() == 1;
  if (model.angles.size() > 1 || is_one_arm || model.state_size == 1) return std::nullopt;
  return std::array{model.index_of(model.default_axes[0]), model.index_of(model.default_axes[1])};
}

bool is_on_a_range(const Scene& scene) {
  const std::size_t arms = scene.model->angles.size();
  return scene.map->is_state() ? arms == 0 && !colouring_variables(scene)
                               : !(scene.map->has(Part::turns) && arms > 1);
}

ColourScale colour_scale_of(const Scene& scene, const View& view) {
  const double tick = view.tick();
  const double end = std::max(scene.last_time(), 4 * tick);
  ColourScale scale;
  const Model& model = *scene.model;
  const Map& map = *scene.map;
  if (model.layout != Layout::pendulum) {
    scale = map.counts_springs ? ColourScale{1e-3, 1e2, true} : ColourScale{-0.5, 0.5, false};
  } else if (palette_of(scene).classic_bands && !map.deepens &&
             (map.has_event() || map.range == nullptr)) {
    scale = {tick, 1e4 * tick, true};
  } else if (map.range != nullptr) {
    const Values& values = view.values;
    const Map::Range range =
        map.range({tick, end, model.bounds(model.constants(values), values.data())});
    scale = {range.low, range.high, range.log};
  } else if (model.angles.empty()) {
    const double middle = model.variables.front().middle.value_or(0);
    scale = {middle - view.span_of(0) / 2, middle + view.span_of(0) / 2};
  }
  if (const auto& range = scene.range || !scene.spread ? scene.range : scene.spread->fitted) {
    scale.low = (*range)[0].value();
    scale.high = (*range)[1].value();
  }
  if (scene.scale != Scale::automatic) scale.log = scene.scale == Scale::log;
  if (scale.log && scale.low <= 0) scale.low = scale.high / 1000;
  scale.log = scale.log && scale.low > 0;
  if (scene.spread) {
    const double least = scene.spread->least;
    scale.clips_low = (scale.log && least <= 0) || scale.share_of(least) < -ColourScale::unseen;
    scale.clips_high = scale.share_of(scene.spread->greatest) > 1 + ColourScale::unseen;
  }
  return scale;
}

}  // namespace swingmap
