#include "core/compute/orbits/satellites.hpp"

#include "core/base/parallel.hpp"

#include "core/compute/orbits/islands.hpp"
#include "core/compute/orbits/rest_family.hpp"
#include "core/compute/runs/sounding.hpp"

namespace swingmap {
namespace {

constexpr double furthest_spine = 0.15;
/// The scan's rows lie along energies, and reach so many breadths to each side of the spine.
constexpr std::size_t scan_rows = 96;
constexpr std::size_t scan_columns = 192;
constexpr double scan_breadths = 1.8;

/// By straight lines between a stretch's orbits, and on past its ends.
GateOrbit along_stretch(std::span<const GateOrbit> stretch, double energy) {
  const auto next =
      std::partition_point(stretch.begin() + 1, stretch.end() - 1,
                           [&](const GateOrbit& orbit) { return orbit.energy < energy; });
  const double share = (energy - next[-1].energy) / (next->energy - next[-1].energy);
  return {energy, std::lerp(next[-1].across, next->across, share),
          std::lerp(next[-1].period, next->period, share)};
}

std::optional<Bud> bud_along(const RestFamilies& families, std::span<const GateOrbit> stretch,
                             int laps) {
  if (stretch.size() < 4) return std::nullopt;
  const auto nearest = [&](double index) {
    return &*std::ranges::min_element(
        stretch, {}, [&](const GateOrbit& orbit) { return std::abs(orbit.index - index); });
  };
  const auto angles = [&](const GateOrbit& orbit, double offset) {
    return families.angles_at(orbit.energy, orbit.across + offset).value_or(glm::dvec2(blown_up));
  };
  const auto widen = [](AngleBox& box, glm::dvec2 point) {
    box = {glm::min(box.low, point), glm::max(box.high, point)};
  };
  Bud bud{.laps = laps};
  // The shore is richest from where the index is about 0, past the pinch at −½, to the tip at −1.
  const GateOrbit* const middle = nearest(0.1);
  const GateOrbit* const tip = nearest(-1);
  bud.has_tip = middle->index > -0.3 && tip->index < -0.9;
  const GateOrbit own =
      families.refined(*middle, 0.01 * std::abs(stretch.back().energy - stretch.front().energy), 0)
          .value_or(*middle);
  bud.orbit = {angles(own, 0), own.period / 2, own.index};
  for (const GateOrbit& orbit : stretch) {
    bud.spine.push_back({angles(orbit, 0), orbit.period / 2, orbit.index});

    widen(bud.whole, bud.spine.back().start);
    if (!bud.has_tip || (&orbit >= std::min(middle, tip) && &orbit <= std::max(middle, tip)))
      widen(bud.shore, bud.spine.back().start);
  }
  const glm::dvec2 length = bud.has_tip ? angles(*tip, 0) - bud.orbit.start
                                        : bud.spine.back().start - bud.spine.front().start;
  for (const GateOrbit* const orbit : {middle, nearest(0.6), nearest(-0.8)}) {
    const auto [low, high] = families.shores_of(*orbit);
    bud.breadth = std::max({bud.breadth, -low, high});
    for (const double offset : {low, high}) {
      widen(bud.whole, angles(*orbit, offset));
      if (orbit == middle || orbit->index < middle->index) widen(bud.shore, angles(*orbit, offset));
    }
    const glm::dvec2 across = angles(*orbit, high) - angles(*orbit, low);
    if (orbit == middle) bud.fullness = std::abs(length.x * across.y - length.y * across.x) / 2;
  }
  bud.fullness /= bud.shore.framed().x * bud.shore.framed().y;
  return bud.fullness > 0 ? std::optional(bud) : std::nullopt;
}

/// An orbit that takes so many of its parent's laps.
struct Sighting {
  GateOrbit orbit;
  int laps;
};

/// The orbits at the energy of one of the parent's that are stable, or not far past their tips.
std::vector<Sighting> sightings_beside(const RestFamilies& families, const GateOrbit& parent,
                                       double breadth) {
  const double spacing = 2 * scan_breadths * breadth / scan_columns;
  const auto across = [&](std::size_t i) {
    return parent.across + spacing * (static_cast<double>(i) - (scan_columns - 1) / 2.0);
  };
  std::vector<LapRecord> records;
  for (std::size_t i = 0; i < scan_columns; ++i)
    records.push_back(RestFamilies::released(parent.energy, across(i)));
  std::vector<double> periods(scan_columns);
  std::vector<Sighting> found;
  for (int laps = 1; laps <= most_satellite_laps; ++laps) {
    std::ranges::transform(periods, families.go_round(records, parent.period), periods.begin(),
                           std::plus());
    for (std::size_t i = 1; i < scan_columns; ++i) {
      const glm::dvec4& one = records[i - 1].phase.point;
      const glm::dvec4& other = records[i].phase.point;
      if (std::isnan(periods[i - 1] + periods[i]) || one[Gate::aside] * other[Gate::aside] > 0)
        continue;
      const double share = one[Gate::aside] / (one[Gate::aside] - other[Gate::aside]);
      const double start = across(i - 1) + share * spacing;
      // One that was seen after fewer laps is only going round again.
      const auto is_it = [&](const Sighting& seen) {
        return laps % seen.laps == 0 && std::abs(seen.orbit.across - start) < 1.5 * spacing;
      };
      if (std::abs(std::lerp(one[Gate::across], other[Gate::across], share) - start) >
              2 * spacing ||
          std::ranges::any_of(found, is_it))
        continue;
      if (const auto orbit = families.refined({parent.energy, start, periods[i]}, spacing))
        found.push_back({*orbit, laps});
    }
  }
  std::erase_if(found, [](const Sighting& seen) {
    return seen.laps == 1 || seen.orbit.index > 0.85 || seen.orbit.index < -12;
  });
  return found;
}

/// The stretches of all the sightings that take so many laps.
std::vector<std::vector<GateOrbit>> stretches_of(const RestFamilies& families,
                                                 std::vector<Sighting> sightings, int laps,
                                                 double size) {
  std::erase_if(sightings, [&](const Sighting& seen) { return seen.laps != laps; });
  std::ranges::stable_sort(sightings, {},
                           [](const Sighting& seen) { return std::abs(seen.orbit.index); });
  std::vector<std::vector<GateOrbit>> stretches;
  const auto is_known = [&](const GateOrbit& orbit) {
    return std::ranges::any_of(stretches, [&](const std::vector<GateOrbit>& known) {
      return orbit.energy >= known.front().energy && orbit.energy <= known.back().energy &&
             std::abs(along_stretch(known, orbit.energy).across - orbit.across) < 0.01 * size;
    });
  };
  for (const Sighting& seen : sightings) {
    if (is_known(seen.orbit) || families.repeats(seen.orbit)) continue;
    const std::optional<GateOrbit> seed = families.stable_near(seen.orbit);
    if (!seed || is_known(*seed)) continue;
    std::vector<GateOrbit> stretch = families.stable_stretch(*seed, size);
    if (stretch.size() > 1 && !is_known(stretch[stretch.size() / 2]))
      stretches.push_back(std::move(stretch));
  }
  return stretches;
}

}  // namespace

bool Bud::holds(glm::dvec2 start) const {
  return std::ranges::any_of(spine, [&](const Orbit& own) {
    return glm::distance(own.start, start) < 1.2 * breadth + shore.size() / 8;
  });
}

std::optional<Bud> bud_of(const Scene& scene, glm::dvec2 start, double period) {
  const std::optional<Gate> gate = Gate::of(Plan(survival_scene(scene, start, glm::dvec2(1e-3))));
  if (!gate) return std::nullopt;
  const ReturnMaps stepping(*gate, {1e-6, 1e-10});
  // A longer period is that of a smaller island.
  const double size = furthest_spine * std::min(1.0, std::pow(20 * gate->tick / period, 2));
  const RestFamilies families(stepping, size);
  std::optional<GateOrbit> seed = families.orbit_at(start, period);
  if (seed) seed = families.refined(*seed, 0.01 * size);
  if (seed) seed = families.stable_near(*seed);
  return seed ? bud_along(families, families.stable_stretch(*seed, furthest_spine), 1)
              : std::nullopt;
}

std::vector<Bud> satellites_of(const Scene& scene, const Bud& parent, const Progress& progress) {
  const double size = parent.whole.size();
  const Plan plan(
      survival_scene(scene, parent.whole.middle(), glm::min(1.3 * parent.whole.span(), 0.55)));
  const std::shared_ptr<const ReturnMaps> maps =
      sounding_of(plan, stage_of(progress, 0, 0.7))->maps;
  if (!maps) return {};
  const RestFamilies families(*maps, size);
  std::vector<GateOrbit> spine;
  for (const Orbit& orbit : parent.spine) {
    if (const auto own = families.orbit_at(orbit.start, orbit.period())) spine.push_back(*own);
  }
  if (spine.size() < 2) return {};

  // The satellite of two laps lies beyond the tip.

  std::vector<std::vector<Sighting>> rows(scan_rows);
  for_each_index(scan_rows, 1, [&](std::size_t row) {
    const double share = -0.1 + 1.2 * (static_cast<double>(row) + 0.5) / scan_rows;
    rows[row] = sightings_beside(
        families, along_stretch(spine, std::lerp(spine.front().energy, spine.back().energy, share)),
        parent.breadth);
  });
  progress(0.85);

  std::vector<Sighting> sightings;
  for (const std::vector<Sighting>& row : rows)
    sightings.insert(sightings.end(), row.begin(), row.end());
  std::vector<std::vector<Bud>> by_laps(most_satellite_laps + 1);
  for_each_index(by_laps.size(), 1, [&](std::size_t laps) {
    const RestFamilies own(*maps, size / 4, static_cast<int>(laps));
    for (const std::vector<GateOrbit>& stretch :
         stretches_of(own, sightings, static_cast<int>(laps), size)) {
      if (std::optional<Bud> bud = bud_along(own, stretch, static_cast<int>(laps)))
        by_laps[laps].push_back(std::move(*bud));
    }
  });

  std::vector<Bud> satellites;
  for (const std::vector<Bud>& buds : by_laps) {
    std::ranges::copy_if(buds, std::back_inserter(satellites), [&](const Bud& bud) {
      // One that lies on another, and takes a multiple of its laps, is that one's satellite.
      return std::ranges::none_of(satellites, [&](const Bud& other) {
        return bud.laps > other.laps && bud.laps % other.laps == 0 && other.holds(bud.orbit.start);
      });
    });
  }
  // One as large as its parent is the parent itself, blurred by rounding.
  std::erase_if(satellites,
                [&](const Bud& bud) { return bud.shore.size() > 0.6 * parent.shore.size(); });
  std::ranges::stable_sort(satellites, std::greater(), [](const Bud& bud) {
    return bud.fullness * bud.shore.framed().x * bud.shore.framed().y;
  });
  return satellites;
}

Scene survival_scene(const Scene& physics, glm::dvec2 middle, glm::dvec2 span) {
  Scene scene;
  scene.model = physics.model;
  scene.axes = angle_axes(*physics.model);
  scene.values = physics.values;
  scene = centred_on(scene, start_of(*scene.model, middle));
  scene.width = Number(span.x);
  scene.height = Number(span.y);
  scene.map = &maps::survival;
  return scene;
}

}  // namespace swingmap
