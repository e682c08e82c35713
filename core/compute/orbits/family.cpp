#include "core/compute/orbits/family.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace swingmap {
namespace {

using Care = Shooter::Care;

/// Candidates are three cells apart, so another is nearer to anything beyond this many.
constexpr double search_cells = 3;
constexpr std::size_t longest_walk = 100'000;

}  // namespace

std::optional<Orbit> FamilyWalker::stable_near(Orbit orbit) const {
  // The secant method, on the index as a function of distance along the family.
  double step = cell / 4;
  double travelled = 0;
  for (int round = 0; round < 7 && !orbit.is_stable(); ++round) {
    std::optional<Orbit> next = shooter.next(orbit, step, first_care());
    if (!next) {
      step /= 3;
      continue;
    }
    travelled += step;
    const double slope = (next->index - orbit.index) / step;
    orbit = *next;
    const double to_edge = (std::copysign(1.0, orbit.index) - orbit.index) / slope;
    if (!orbit.is_stable() && !(std::abs(travelled + to_edge) < search_cells * cell))
      return std::nullopt;
    step = std::clamp(-orbit.index / slope, -2 * cell, 2 * cell);
  }
  if (!orbit.is_stable()) return std::nullopt;
  const auto fine = shooter.refine(orbit.start, orbit.half_period, cell + rough_slack, Care::fine);
  return fine && fine->is_stable() && wanted(*fine) ? fine : std::nullopt;
}

std::vector<Orbit> FamilyWalker::walk(const Orbit& seed, double direction) const {
  std::vector<Orbit> orbits;
  const double longest = 0.92 * cell;
  double step = longest / 4;
  Orbit last = seed;
  while (orbits.size() < longest_walk) {
    const std::optional<Orbit> next = shooter.next(last, direction * step, Care::fine);
    const double change = next ? std::abs(next->index - last.index) : never;
    if (!next || !next->is_stable() || !wanted(*next) || change > 0.5) {
      // The end is near enough once it is within a small part of a cell and of the index's range.
      if (step < cell / 1000 || (step < cell / 8 && change < 0.05)) break;
      step /= 2;
      continue;
    }
    orbits.push_back(last = *next);
    const bool closed = orbits.size() > 8 && glm::distance(last.start, seed.start) < 0.6 * step &&
                        glm::dot(last.along, seed.along) > 0.9;
    if (closed) break;
    if (change < 0.2) step = std::min(longest, step * 1.5);
  }
  // Where a family branches from one of a shorter period, the walk can slip onto that one.
  while (!orbits.empty() && shooter.repeats(orbits.back())) orbits.pop_back();
  return orbits;
}

std::vector<Orbit> FamilyWalker::stretch_through(const Orbit& seed) const {
  std::vector<Orbit> orbits = walk(seed, -1);
  const bool closed = orbits.size() > 8 && glm::distance(orbits.back().start, seed.start) < cell &&
                      glm::dot(orbits.back().start - seed.start, seed.along) > 0;
  std::ranges::reverse(orbits);
  orbits.push_back(seed);
  if (closed) return orbits;
  const std::vector<Orbit> onward = walk(seed, 1);
  orbits.insert(orbits.end(), onward.begin(), onward.end());
  return orbits;
}

Orbit FamilyWalker::nearest_to(glm::dvec2 point, Orbit orbit) const {
  double limit = cell;
  for (int round = 0; round < 30; ++round) {
    const double step = std::clamp(glm::dot(point - orbit.start, orbit.along), -limit, limit);
    if (std::abs(step) < 1e-11) break;
    const std::optional<Orbit> next = shooter.next(orbit, step, Care::fine);
    if (next && next->is_stable() && wanted(*next) &&
        glm::distance(next->start, point) <= glm::distance(orbit.start, point)) {
      orbit = *next;
    } else {
      limit = std::abs(step) / 2;
    }
  }
  return orbit;
}

}  // namespace swingmap
