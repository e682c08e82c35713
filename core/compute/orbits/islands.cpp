#include "core/compute/orbits/islands.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <map>
#include <random>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/orbits/family.hpp"
#include "core/compute/orbits/rest_scan.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

/// Fixed, so that what is found does not depend on the number of threads.
constexpr std::size_t candidates_a_round = 64;
constexpr double most_scan_steps = 1e5;

/// The orbits found so far, filed by place, so that each family is followed once.
class Atlas {
 public:
  explicit Atlas(double cell) : cell_(cell) {}

  void add(const Orbit& orbit) { orbits_[square_of(orbit.start)].push_back(orbit); }

  /// Whether a known stretch passes within `across` of this start, with this half period.
  [[nodiscard]] bool covers(glm::dvec2 start, double half_period, double across) const {
    const auto [x, y] = square_of(start);
    for (int i = 0; i < 9; ++i) {
      const auto square = orbits_.find({x + i % 3 - 1, y + i / 3 - 1});
      if (square == orbits_.end()) continue;
      for (const Orbit& known : square->second) {
        const glm::dvec2 offset = start - known.start;
        const double along = glm::dot(offset, known.along);
        const double expected = known.half_period + along * known.half_period_slope;
        if (std::abs(along) < 0.6 * cell_ && glm::length(offset - along * known.along) < across &&
            std::abs(half_period - expected) < 0.004 * expected) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> square_of(glm::dvec2 start) const {
    return {std::llround(start.x / cell_), std::llround(start.y / cell_)};
  }

  double cell_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<Orbit>> orbits_;
};

class Search {
 public:
  Search(const Scene& scene, double longest_period)
      : plan_(scan_plan(scene)),
        longest_period_(longest_period),
        middle_(plan_.view.point()),
        span_(plan_.scene.width->value(), plan_.scene.height->value()),
        cell_(std::min(span_.x / plan_.size().columns, span_.y / plan_.size().rows)),
        shooter_(plan_),
        walker_{shooter_, std::min(cell_, 0.05),
                [this](const Orbit& orbit) { return wanted(orbit); }},
        atlas_(walker_.cell) {
    if (longest_period / 2 / plan_.dt.value() > most_scan_steps) {
      throw InputError(
          "a period of {:g} s is thousands of this pendulum's swings. Seek up to {:g} s.",
          longest_period, 2 * most_scan_steps * plan_.dt.value());
    }
  }

  std::vector<Island> run(const Progress& progress) {
    queue_ = scan_for_rests(plan_, longest_period_ / 2, stage_of(progress, 0, 0.2));
    // Neighbours lie on the same family, and in one round would each follow all of it.
    std::shuffle(queue_.begin(), queue_.end(), std::mt19937(1));
    for (std::size_t done = 0; done < queue_.size();) {
      std::vector<std::optional<Orbit>> seeds(std::min(candidates_a_round, queue_.size() - done));
      for_each_index(seeds.size(), 1,
                     [&](std::size_t i) { seeds[i] = seed_from(queue_[done + i]); });
      std::erase_if(seeds, [](const auto& seed) { return !seed; });
      std::vector<std::vector<Orbit>> stretches(seeds.size());
      for_each_index(seeds.size(), 1,
                     [&](std::size_t i) { stretches[i] = walker_.stretch_through(*seeds[i]); });
      done = std::min(done + candidates_a_round, queue_.size());
      for (std::vector<Orbit>& stretch : stretches) keep({std::move(stretch)});
      progress(0.2 + 0.8 * static_cast<double>(done) / static_cast<double>(queue_.size()));
    }
    std::stable_sort(islands_.begin(), islands_.end(), [](const Island& a, const Island& b) {
      return std::pair(a.far_out, a.length) > std::pair(b.far_out, b.length);
    });
    return std::move(islands_);
  }

  [[nodiscard]] const FamilyWalker& walker() const { return walker_; }

 private:
  [[nodiscard]] bool wanted(const Orbit& orbit) const {
    return orbit.period() <= longest_period_ &&
           glm::all(glm::lessThanEqual(glm::abs(orbit.start - middle_), span_ / 2.0));
  }

  [[nodiscard]] bool is_known(const Orbit& orbit) const {
    return atlas_.covers(orbit.start, orbit.half_period, walker_.cell / 20);
  }

  [[nodiscard]] std::optional<Orbit> seed_from(const OrbitGuess& candidate) const {
    if (atlas_.covers(candidate.start, candidate.half_period, walker_.cell / 8))
      return std::nullopt;
    const auto rough = shooter_.refine(candidate.start, candidate.half_period,
                                       2 * cell_ + rough_slack, walker_.first_care());
    if (!rough || is_known(*rough)) return std::nullopt;
    const auto seed = walker_.stable_near(*rough);
    return seed && !is_known(*seed) && !shooter_.repeats(*seed) ? seed : std::nullopt;
  }

  void keep(Island island) {
    if (is_known(island.middle())) return;
    for (std::size_t i = 0; i < island.orbits.size(); ++i) {
      atlas_.add(island.orbits[i]);
      if (i > 0) island.length += glm::distance(island.orbits[i - 1].start, island.orbits[i].start);
    }
    const Orbit middle = island.middle();
    island.far_out = shooter_.is_far_out(middle.start);
    islands_.push_back(island);

    // Released from its far end it is the same orbit, which the scan may have missed there.
    const glm::dvec2 offset = middle.far_end - middle_;
    queue_.push_back(
        {middle_ + glm::dvec2(wrapped(offset.x), wrapped(offset.y)), middle.half_period});
    if (!plan_.mirror_x) return;
    for (Orbit& orbit : island.orbits) {
      orbit.start = -orbit.start;
      orbit.far_end = -orbit.far_end;
      orbit.along = -orbit.along;
    }
    keep({std::move(island.orbits)});
  }

  Plan plan_;
  double longest_period_;
  glm::dvec2 middle_;
  glm::dvec2 span_;
  double cell_;
  Shooter shooter_;
  FamilyWalker walker_;
  Atlas atlas_;
  std::vector<OrbitGuess> queue_;
  std::vector<Island> islands_;
};

void require_no_obstacle(const Scene& scene) {
  const std::string obstacle = island_obstacle(scene);
  if (!obstacle.empty()) throw InputError("{}", obstacle);
}

}  // namespace

Plan scan_plan(Scene scene) {
  std::array<Number, 2> spans = spans_of(scene);
  if (scene.axes != angle_axes(*scene.model)) {
    std::swap(spans[0], spans[1]);
    scene.size = {scene.size.rows, scene.size.columns};
  }
  Scene plain;
  plain.model = scene.model;
  plain.axes = angle_axes(*scene.model);
  plain.values = scene.values;
  plain.width = spans[0];
  plain.height = spans[1];
  plain.size = scene.size;
  plain.time = Number(0.0);
  // The scan only has to find candidates, which are then refined at a far higher accuracy.
  const View view(plain);
  plain.dt = guessed_step(Domain(view).demands());
  plain.precision = view.suits_floats() ? Precision::single : Precision::full;
  return Plan(plain);
}

std::string island_obstacle(const Scene& scene) {
  const Model& model = *scene.model;
  const Centre centre = centre_of(scene);
  if (is_coupled(scene))
    return "The island finder follows pendulums one by one. Choose one with no coupling.";
  if (scene.energy)
    return "The island finder seeks orbits released from rest, and a slice at one energy shows its "
           "islands itself.";
  if (model.state_size != 4 || model.angles != std::vector<std::size_t>{0, 2} || !model.speeds[0] ||
      !model.speeds[2] || !model.energy_shows_errors) {
    return "The island finder needs a pendulum with two rigid arms. Choose double, compound or "
           "space, or type a Lagrangian of two angles that does not hold t.";
  }
  if (!scene.axis(0).is_angle() || !scene.axis(1).is_angle()) {
    return fmt::format("The island finder searches the plane of start angles. Set the axes to {}.",
                       fmt::join(angle_axes(model), " and "));
  }
  if (centre.values[1] != 0 || centre.values[3] != 0) {
    return fmt::format("The island finder seeks orbits released from rest. Set {} and {} to 0.",
                       model.variables[1].name, model.variables[3].name);
  }
  const Constants constants = model.constants(centre.values);
  if (model.is_lossy(constants)) {
    return "With damping every swing dies away, so none repeats. Set all drag and friction to 0.";
  }
  const double top_speed = bounds_from_rest(model, constants).top_speed;
  if (!model.has.reverses(constants) || (model.may_run_away() && top_speed == never)) {
    return "The island finder seeks orbits that retrace their paths. Keep only squares and "
           "products of speeds in the Lagrangian.";
  }
  if (top_speed == 0) {
    return "With no gravity a pendulum at rest stays at rest. Give it some.";
  }
  return {};
}

std::vector<Island> find_islands(const Scene& scene, double longest_period,
                                 const Progress& progress) {
  require_no_obstacle(scene);
  return Search(upright(scene), longest_period).run(progress);
}

std::optional<Orbit> nearest_orbit(const Scene& scene, glm::dvec2 point, double reach,
                                   double longest_period, const Progress& progress) {
  require_no_obstacle(scene);
  Scene around = centred_on(upright(scene), start_of(*scene.model, point));
  around.axes = angle_axes(*scene.model);
  around.size = {92, 92};
  // Widening windows: the first that holds an orbit within its circle holds the nearest.
  constexpr double first_radius = 0.004;
  const double rounds = std::max(1.0, std::ceil(std::log(reach / first_radius) / std::log(4)) + 1);
  for (int round = 0; round < rounds; ++round) {
    const double radius = std::min(reach, first_radius * std::pow(4, round));
    around.width = around.height = Number(2 * radius);
    Search search(around, longest_period);
    const auto distance = [&](const Orbit& orbit) { return glm::distance(orbit.start, point); };
    std::optional<Orbit> best;
    for (const Island& island :
         search.run(stage_of(progress, round / rounds, (round + 1) / rounds))) {
      const Orbit sampled = std::ranges::min(island.orbits, {}, distance);
      if (best && distance(sampled) > distance(*best) + search.walker().cell) continue;
      const Orbit nearest = search.walker().nearest_to(point, sampled);
      if (!best || distance(nearest) < distance(*best)) best = nearest;
    }
    if (best && distance(*best) <= radius) return best;
  }
  return std::nullopt;
}

std::array<std::string, 2> angle_axes(const Model& model) {
  return {std::string(model.variables[0].name), std::string(model.variables[2].name)};
}

Assignments start_of(const Model& model, glm::dvec2 angles) {
  return {{angle_axes(model)[0], Number(angles.x)}, {angle_axes(model)[1], Number(angles.y)}};
}

}  // namespace swingmap
