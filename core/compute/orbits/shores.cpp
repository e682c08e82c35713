#include "core/compute/orbits/shores.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/islands.hpp"
#include "core/compute/runs/compute_map.hpp"

namespace swingmap {
namespace {

/// In natural times. Islands of longer periods are small, or are satellites.
constexpr double longest_shore_period = 28;
constexpr std::size_t most_shores_compared = 16;
/// A wider shore than this, in radians, takes far more boxes.
constexpr double ample_shore = 0.03;
/// Rounding moves a satellite by about 1e-11 rad, which would show in a narrower one.
constexpr double least_shore = 1e-9;
constexpr double least_fullness = 0.08;

double beauty_of(const Bud& bud) { return (bud.has_tip ? 1 : 0.1) * bud.fullness; }

std::optional<Bud> finest_shore_in(const Scene& scene, const AngleBox& view, double width,
                                   const Progress& progress) {
  Scene about = survival_scene(scene, view.middle(), glm::dvec2(width));
  about.size = width > 1 ? Size{160, 160} : Size{80, 80};
  std::vector<Island> islands =
      find_islands(about, longest_shore_period * natural_tick(about), progress);
  // Those whose index runs down to −1 have the richest shores, and a mirror image has nothing new.
  std::stable_partition(islands.begin(), islands.end(), [&](const Island& island) {
    return std::ranges::min(island.orbits, {}, &Orbit::index).index < -0.8 &&
           (island.middle().start.x > 0 || width < two_pi || view.size() < pi);
  });
  islands.resize(std::min(islands.size(), most_shores_compared));
  std::vector<std::optional<Bud>> buds(islands.size());
  for_each_index(buds.size(), 1, [&](std::size_t i) {
    const Orbit& orbit = std::ranges::min(islands[i].orbits, {}, &Orbit::index);
    buds[i] = bud_of(scene, orbit.start, orbit.period());
  });
  std::erase_if(buds, [](const std::optional<Bud>& bud) { return !bud; });
  const auto merit = [&](const std::optional<Bud>& bud) {
    const double size = bud->shore.size();
    const double wanted = std::min(ample_shore, std::max(view.size(), ample_shore / 4));
    const double away = view.distance_to(bud->whole) / std::max(view.size(), size);

    return beauty_of(*bud) * std::sqrt(std::min(size / wanted, wanted / size)) /
           std::pow(1 + 4 * away, 2);
  };
  return buds.empty() ? std::nullopt : std::ranges::max(buds, {}, merit);
}

}  // namespace

AngleBox box_of(const Scene& scene) {
  const View view(scene);
  const glm::dvec2 middle(view.values[0], view.values[2]);
  const glm::dvec2 bounds = view.region.bounds();
  const glm::dvec2 span = view.axes[0] == 0 ? bounds : glm::dvec2(bounds.y, bounds.x);
  return {middle - span / 2.0, middle + span / 2.0};
}

Scene shore_view(Scene scene, const AngleBox& box) {
  constexpr double margin = 1.4;
  const bool is_swapped = scene.axes != angle_axes(*scene.model);
  const auto along_axes = [&](glm::dvec2 angles) {
    return is_swapped ? glm::dvec2(angles.y, angles.x) : angles;
  };
  const glm::dvec2 span = margin * along_axes(box.span());
  const glm::dvec2 cells = as_vector(scene.size);
  const glm::dvec2 shape = cells * along_axes(box.framed());
  const glm::dvec2 shown = shape * std::max(span.x / shape.x, span.y / shape.y);
  for (int i = 0; i < 2; ++i) {
    scene.values[scene.axes.at(i)] =
        number_near(big(along_axes(box.middle())[i]), big(shown[i] / 300));
    (i == 0 ? scene.width : scene.height) = number_near(big(shown[i]), big(shown[i] / 100));
  }
  if (box.framed().x == box.framed().y) scene.height.reset();
  scene.rotate = scene.skew = {};
  scene.range.reset();
  // Colours that were chosen for another map seldom suit this one.
  if (!scene.map->deepens) {
    scene.palette.clear();
    scene.palette_repeat = 1;
  }
  scene.map = &maps::survival;
  return scene;
}

std::optional<Bud> nearest_shore(const Scene& scene, double reach, const Progress& progress) {
  const AngleBox view = box_of(scene);
  double width = std::clamp(1.2 * view.size(), ample_shore, two_pi);
  for (double done = 0;; done = (1 + done) / 2, width = std::min(5 * width, two_pi)) {
    std::optional<Bud> bud =
        finest_shore_in(scene, view, width, stage_of(progress, done, (1 + done) / 2));
    if (width >= reach || (bud && beauty_of(*bud) > least_fullness / 2)) return bud;
  }
}

const Bud* satellite_in(const AngleBox& view, std::span<const Bud> satellites) {
  const auto found = std::ranges::find_if(satellites, [&](const Bud& bud) {
    const glm::dvec2 span = bud.whole.span();
    return view.span().x * view.span().y < 10 * span.x * span.y && bud.holds(view.middle()) &&
           glm::all(glm::lessThan(glm::abs(view.middle() - bud.whole.middle()), 0.6 * span));
  });
  return found != satellites.end() ? &*found : nullptr;
}

const Bud* next_to_dive_to(std::span<const Bud> satellites) {
  // A sliver's own satellites are thinner still. One of two laps is hardly apart from
  // its parent.
  const auto merit = [](const Bud& bud) {
    const bool will_do = bud.has_tip && bud.fullness > least_fullness &&
                         std::min(bud.shore.span().x, bud.shore.span().y) > least_shore &&
                         bud.orbit.period() < 2e6;
    return will_do ? bud.fullness * std::pow(bud.shore.span().x * bud.shore.span().y, 0.15) *
                         (bud.laps == 2 ? 0.5 : 1)
                   : 0;
  };
  const auto best = std::ranges::max_element(satellites, {}, merit);
  return best != satellites.end() && merit(*best) > 0 ? &*best : nullptr;
}

std::vector<Bud> dive_from(const Scene& scene, const Progress& progress) {
  const std::optional<Bud> island = nearest_shore(scene, two_pi, stage_of(progress, 0, 0.1));
  if (!island) throw Failure("found no island to dive into. Try other parameters.");
  std::vector<Bud> line{*island};
  // Those of each of the line's members that are still untried.
  std::vector<std::vector<Bud>> choices;
  std::vector<Bud> longest = line;
  for (std::size_t searches = 0;
       line.size() <= dive_generations && searches < 3 * dive_generations;) {
    if (choices.size() < line.size()) {
      const double done =
          static_cast<double>(longest.size()) / static_cast<double>(dive_generations + 1);
      choices.push_back(satellites_of(scene, line.back(), stage_of(progress, done, done)));
      ++searches;
      if (const Bud* const shown =
              line.size() == 1 ? satellite_in(box_of(scene), choices[0]) : nullptr) {
        longest = line = {*shown};
        choices.clear();
        continue;
      }
    }
    if (const Bud* const next = next_to_dive_to(choices.back())) {
      line.push_back(*next);
      choices.back().erase(choices.back().begin() + (next - choices.back().data()));
      if (line.size() > longest.size()) longest = line;
    } else if (line.size() == 1) {
      break;
    } else {
      line.pop_back();
      choices.pop_back();
    }
  }
  return longest;
}

bool is_open_chaos(const Scene& scene) {
  const AngleBox view = box_of(scene);
  Scene few = survival_scene(scene, view.middle(), glm::max(view.span(), 1e-9));
  few.size = {6, 6};
  few.time = Number(150 * natural_tick(few));
  few.exact = true;
  CpuEngine engine;
  return all_finite(compute_field(Plan(few), engine).values);
}

}  // namespace swingmap
