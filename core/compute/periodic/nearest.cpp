// Guesses at the orbits about a start, and the choice among those that they lead to.

#include "core/base/error.hpp"
#include "core/compute/periodic/closure.hpp"
#include "core/compute/trace/trajectory.hpp"

namespace swingmap {
namespace {

using OrbitKind = Closure::Kind;

constexpr int most_drive_periods = 64;

class OrbitSearch {
 public:
  OrbitSearch(const Scene& scene, Flow& flow)
      : scene_(scene),
        flow_(flow),
        start_(start_values(scene)),
        tick_(natural_tick(scene)),
        ruler_(scene, flow, OrbitKind::equilibrium, tick_) {}

  std::optional<std::pair<Closure, Closure::Solution>> best;

  void try_rest() { consider(OrbitKind::equilibrium, tick_, start_state(*scene_.model, start_)); }

  /// From the start, and from where its run has got to after more and more periods.
  void try_driven(double period, int count) {
    const std::vector<State> run = flow_.samples(start_, 128 * count * period, 128);
    for (std::size_t i = 0; i < run.size(); i = std::max<std::size_t>(1, 2 * i))
      consider(OrbitKind::driven, count, run[i]);
  }

  /// From the start and from later places, with the guess, or with the times after which the run
  /// comes back nearest to each.
  void try_free(std::optional<double> guess) {
    constexpr std::size_t parts = 4000;
    const double length = guess ? 40 * *guess : 400 * tick_;
    const std::vector<State> run = flow_.samples(start_, length, parts);
    for (const std::size_t first : {0U, 100U, 400U, 1000U, 3000U}) {
      if (first >= run.size()) break;
      std::vector<double> gaps;
      for (std::size_t i = first; i < std::min(run.size(), first + (guess ? 150 : parts / 4)); ++i)
        gaps.push_back(ruler_.gap(run[first].data(), run[i].data()).norm());
      if (guess) consider(OrbitKind::free, *guess, run[first]);
      // Each must come back nearer than any before it.
      double nearest = never;
      for (std::size_t i = guess ? 60 : 1, tries = 0; i + 1 < gaps.size() && tries < 4; ++i) {
        if (!(gaps[i] < gaps[i - 1] && gaps[i] <= gaps[i + 1] && gaps[i] < 0.7 * nearest)) continue;
        nearest = gaps[i];
        ++tries;
        consider(OrbitKind::free, length * static_cast<double>(i) / parts, run[first]);
      }
    }
  }

  /// A guess at the period makes an orbit count as further off if its own is not near that.
  std::optional<double> wanted_period;

 private:
  void consider(OrbitKind kind, double period, const State& state) {
    if (distance_ < 1e-7) return;
    Closure closure(scene_, flow_, kind, period);
    const std::optional<Closure::Solution> found = closure.solve(closure.unknowns_at(state));
    // At an equilibrium any period closes.
    if (!found || (kind == OrbitKind::free && found->heading.norm() * tick_ < 1e-5)) return;
    closure.examine(*found);
    const PeriodicOrbit orbit = closure.orbit_of(*found);
    if (orbit.path.empty()) return;
    const auto gap_to = [&](const double* from) {
      return [&, from](const State& to) { return closure.gap(from, to.data()).norm(); };
    };
    // It may be a shorter one, gone round several times.
    for (int laps = kind == OrbitKind::driven ? static_cast<int>(period) : 16;
         laps > 1 && orbit.period > 0; --laps) {
      if (kind == OrbitKind::driven && static_cast<int>(period) % laps != 0) continue;
      const auto end = flow_.after(orbit.values, orbit.period / laps);
      if (end && gap_to(orbit.values.data())(end->state) < 1e-6)
        return consider(kind, (kind == OrbitKind::driven ? period : orbit.period) / laps,
                        orbit.path.front());
    }
    const State& nearest = *std::ranges::min_element(orbit.path, {}, gap_to(start_.data()));
    double distance = gap_to(start_.data())(nearest);
    if (wanted_period && std::abs(std::log(orbit.period / *wanted_period)) > 0.2) distance += 1e6;
    if (!(distance < 0.999 * distance_)) return;
    const auto there =
        &nearest == orbit.path.data()
            ? found
            : closure.solve((Closure::Vector(found->unknowns.size())
                                 << closure.unknowns_at(nearest).head(found->unknowns.size() - 2),
                             found->unknowns.tail(2))
                                .finished());
    distance_ = distance;
    best.emplace(closure, there.value_or(*found));
  }

  const Scene& scene_;
  Flow& flow_;
  Values start_;
  double tick_;
  Closure ruler_;  ///< It only measures gaps.
  double distance_ = never;
};

}  // namespace

std::pair<Closure, Closure::Solution> nearest_solution(const Scene& scene, Flow& flow,
                                                       std::optional<double> period) {
  const Model& model = *scene.model;
  const std::optional<double> drive = model.drive_period(start_values(scene));
  if (model.depends_on_time && !drive)
    throw InputError(
        "orbits are found only if the equations repeat in time. Let t enter only as in cos(w*t).");
  OrbitSearch search(scene, flow);
  if (drive) {
    const double count = std::max(1.0, std::round(period.value_or(0) / *drive));
    if (count > most_drive_periods)
      throw InputError(
          "that is {:g} periods of the drive, and the limit is {}. Shorten the period.", count,
          most_drive_periods);
    if (period) search.wanted_period = count * *drive;
    search.try_driven(*drive, static_cast<int>(count));
    for (int more = 2; !period && !search.best && more <= 4; ++more)
      search.try_driven(*drive, more);
  } else {
    if (period.value_or(0) == 0) search.try_rest();
    if (period > 0) search.wanted_period = period;
    if (period != 0) search.try_free(period);
  }
  if (search.best) return *search.best;
  throw Failure("no {} was found from this start. Start nearer to one{}.",
                period == 0 ? "equilibrium" : "orbit",
                period ? "" : ", or guess its period with --period");
}

PeriodicOrbit nearest_periodic_orbit(const Scene& scene, std::optional<double> period) {
  Flow flow(scene);
  const auto [closure, solution] = nearest_solution(scene, flow, period);
  return closure.orbit_of(solution);
}

}  // namespace swingmap
