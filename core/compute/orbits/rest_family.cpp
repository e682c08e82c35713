#include "core/compute/orbits/rest_family.hpp"

namespace swingmap {
namespace {

/// The most that the index changes from one orbit of a stretch to the next.
constexpr double index_stride = 0.12;
constexpr std::size_t most_stretch_tries = 120;

}  // namespace

LapRecord RestFamilies::released(double energy, double across) {
  // Having flown for long, it is never stepped roughly.
  return {.phase = {{energy, across, 0, 0}, {0, 1, 0, 0}},
          .flown = 1e30F,
          .status = LapRecord::Status::on_gate};
}

std::vector<double> RestFamilies::go_round(std::span<LapRecord> records, double period) const {
  const double margin = 1.5 * maps_.gate.tick;
  for (LapRecord& record : records) {
    if (record.status == LapRecord::Status::on_gate) record.time = record.sum = 0;
  }
  // A long period can't be stepped through.
  maps_.advance(records, {period - margin, period + margin, period < 2000 * maps_.gate.tick, 400});
  std::vector<double> periods;
  for (LapRecord& record : records) {
    const bool came =
        record.status == LapRecord::Status::on_gate && std::abs(record.time - period) <= margin;
    if (!came) record.status = LapRecord::Status::lost;
    periods.push_back(came ? record.time : blown_up);
  }
  return periods;
}

std::optional<GateOrbit> RestFamilies::refined(GateOrbit guess, double reach, double share) const {
  const double first = guess.across;
  for (int round = 0; round < 8; ++round) {
    std::array<LapRecord, 2> shots{released(guess.energy, guess.across)};
    shots[1] = shots[0];
    shots[1].phase.nudge = {1, 0, 0, 0};
    const std::vector<double> periods = go_round(shots, guess.period);
    if (!all_finite(periods)) break;
    // An orbit that comes back to rest retraces its path.
    const auto& [end, by_across] = shots[0].phase;
    const double correction = -end[Gate::aside] / by_across[Gate::aside];
    const double miss = end[Gate::across] - guess.across;
    guess = {guess.energy, guess.across + correction, periods[0], by_across[Gate::across],
             -shots[1].phase.nudge[Gate::aside] / by_across[Gate::aside]};
    if (!(std::abs(guess.across - first) <= reach)) break;

    if (std::abs(correction) > std::max(3e-6 * size_, share * reach)) continue;
    // One that rests somewhere else is only half way round.
    if (std::abs(miss) < 1e-3 * size_ + 3 * std::abs(correction)) return guess;
    break;
  }
  return std::nullopt;
}

bool RestFamilies::repeats(const GateOrbit& orbit) const {
  for (int times = 2; times <= laps_; ++times) {
    if (laps_ % times != 0) continue;
    LapRecord shot = released(orbit.energy, orbit.across);
    if (!all_finite(go_round({&shot, 1}, orbit.period / times))) continue;
    const auto& [end, by_across] = shot.phase;
    const double aside = end[Gate::aside] / std::max(1.0, std::abs(by_across[Gate::aside]));
    if (std::hypot(end[Gate::across] - orbit.across, aside) < 0.01 * size_) return true;
  }
  return false;
}

std::optional<GateOrbit> RestFamilies::next(const GateOrbit& from, double step) const {
  const std::optional<GateOrbit> orbit =
      refined({from.energy + step, from.across + step * from.slope, from.period},
              0.3 * std::abs(step) * std::hypot(1, from.slope) + 1e-5 * size_, 0.1);
  // Where a family branches from its parent's, a step can slip onto that one.
  return orbit && orbit->index > 0.6 && repeats(*orbit) ? std::nullopt : orbit;
}

std::optional<GateOrbit> RestFamilies::stable_near(GateOrbit orbit) const {
  // The secant method, on the index as a function of the energy.
  double step = size_ / 2000;
  for (int round = 0; std::abs(orbit.index) >= 1; ++round) {
    if (round == 10) return std::nullopt;
    const std::optional<GateOrbit> other = next(orbit, step);
    step = other ? std::clamp(-other->index * step / (other->index - orbit.index), -size_ / 30,
                              size_ / 30)
                 : step / 3;
    orbit = other.value_or(orbit);
  }
  return orbit;
}

std::vector<GateOrbit> RestFamilies::stable_stretch(const GateOrbit& seed, double reach) const {
  std::vector<GateOrbit> stretch{seed};
  for (const double direction : {-1.0, 1.0}) {
    std::ranges::reverse(stretch);
    double step = size_ / 500 / std::hypot(1, seed.slope);
    GateOrbit last = seed;
    for (std::size_t tries = 0, misses = 0; tries < most_stretch_tries && misses < 8; ++tries) {
      const std::optional<GateOrbit> other = next(last, direction * step);
      const double change = other ? std::abs(other->index - last.index) : never;
      if (change > 2 * index_stride || std::abs(other->index) >= 1) {
        if (std::abs(last.index) > 0.98 && change < index_stride) break;
        step /= 2;
        ++misses;
        continue;
      }
      if (std::hypot(other->energy - seed.energy, other->across - seed.across) > reach) break;
      stretch.push_back(last = *other);
      step = std::min(step * std::min(2.0, index_stride / change),
                      reach / 8 / std::hypot(1, last.slope));
      misses = 0;
      // Beyond this a satellite is a thin tongue, which runs back to its parent's spine.
      if (laps_ > 1 && last.index > 0.9) break;
    }
  }
  return stretch;
}

std::array<double, 2> RestFamilies::shores_of(const GateOrbit& orbit) const {
  constexpr std::size_t count = 32;
  constexpr int periods = 20;
  const auto offset = [&](std::size_t i) {
    return (i < count ? -size_ : size_) * std::pow(1.27, static_cast<double>(i % count) - 28);
  };
  std::vector<LapRecord> records;
  for (std::size_t i = 0; i < 2 * count; ++i) {
    records.push_back(released(orbit.energy, orbit.across + offset(i)));
    records.back().flown = -1e30F;  // Rough steps will do.
  }
  for (int lap = 0; lap < periods; ++lap) {
    go_round(records, orbit.period);
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (std::abs(records[i].phase.point[Gate::across] - orbit.across) > 3 * std::abs(offset(i)))
        records[i].status = LapRecord::Status::lost;
    }
  }
  std::array<double, 2> shores{};
  for (std::size_t side = 0; side < 2; ++side) {
    std::size_t i = side * count;
    while ((i + 1) % count != 0 && records[i].status == LapRecord::Status::on_gate) ++i;
    shores.at(side) = 0.9 * offset(i);
  }
  return shores;
}

std::optional<glm::dvec2> RestFamilies::angles_at(double energy, double across) const {
  const std::optional<Phase> state = maps_.gate.leave(released(energy, across).phase);
  return state ? std::optional(glm::dvec2(state->point[0], state->point[2])) : std::nullopt;
}

std::optional<GateOrbit> RestFamilies::orbit_at(glm::dvec2 angles, double period) const {
  const std::optional<Phase> place = maps_.gate.enter({{angles.x, 0, angles.y, 0}}, 0);
  if (!place) return std::nullopt;
  return GateOrbit{place->point[Gate::energy], place->point[Gate::across], period};
}

}  // namespace swingmap
