#include "core/compute/orbits/carrying.hpp"

#include "core/compute/orbits/satellites.hpp"

namespace swingmap {
namespace {

constexpr Shooter::Care carrying_care = Shooter::Care::fine;

/// Slides along the family until its index is well inside ±1, or comes no nearer to that.
Orbit steadied(const Shooter& shooter, Orbit orbit) {
  constexpr double ample_index = 0.9;
  double stride = 1e-4;
  for (int tries = 0; tries < 60 && std::abs(orbit.index) > ample_index && std::abs(stride) > 1e-9;
       ++tries) {
    const std::optional<Orbit> next = shooter.next(orbit, stride, carrying_care);
    const bool is_better = next && std::abs(next->index) < std::abs(orbit.index) - 1e-9;
    if (is_better) orbit = *next;
    stride = std::clamp(stride * (is_better ? 1.6 : -0.5), -0.01, 0.01);
  }
  return orbit;
}

}  // namespace

Carried carry_orbit(const Scene& from, const Scene& to, const Orbit& orbit,
                    const Progress& progress) {
  const Model& model = *to.model;
  const Values first = centre_of(from).values;
  const Values last = centre_of(to).values;
  const auto scene_at = [&](double share) {
    Scene scene = survival_scene(to, orbit.start, glm::dvec2(0.01));
    scene.map = &maps::state;
    scene.integrator = &integrators::dop853;
    scene.dt = Number(0.01);
    scene.precision = Precision::full;
    for (std::size_t i = model.state_size; i < first.size(); ++i)
      scene.values[std::string(model.variables[i].name)] =
          Number(std::lerp(first[i], last[i], share));
    return scene;
  };
  Orbit now = orbit;
  glm::dvec3 drift(0);  // Of its start and half its period, for each share of the way.
  std::optional<Orbit> lost;
  double done = 0;
  for (double stride = 1.0 / 64; done < 1 && stride > 1e-6;) {
    progress(done);
    const double part = std::min(stride, 1 - done);
    const Shooter shooter{Plan(scene_at(done + part))};
    const glm::dvec3 guess = glm::dvec3(now.start, now.half_period) + part * drift;
    // A longer reach could land on a neighbouring family.
    const std::optional<Orbit> found =
        shooter.refine({guess.x, guess.y}, guess.z,
                       3e-4 + 0.2 * part * glm::length(glm::dvec2(drift)), carrying_care);
    lost = found ? std::optional(steadied(shooter, *found)) : std::nullopt;
    if (!lost || std::abs(lost->index) >= 1 || std::abs(found->index - now.index) > 0.3) {
      stride = part / 2;
      continue;
    }
    drift = glm::dvec3(found->start - now.start, found->half_period - now.half_period) / part;
    now = *lost;
    done += part;
    stride = 1.5 * part;
  }
  if (done >= 1) return {now, ""};
  std::string when;
  for (std::size_t i = first.size(); i-- > model.state_size;) {
    if (first[i] != last[i])
      when =
          fmt::format("{} = {:.5g}", model.variables[i].label, std::lerp(first[i], last[i], done));
  }
  return {now,
          fmt::format("The island dies at {}: {}.", when,
                      !lost ? "its orbit meets another, and both vanish"
                            : (lost->index < 0
                                   ? "its orbit turns unstable by doubling its period"
                                   : "its orbit meets an unstable one, and turns unstable too"))};
}

Scene following(Scene scene, const Orbit& before, const Orbit& after) {
  const Centre centre = centre_of(scene);
  const double grain = spans_of(scene)[0].value() * 1e-6;
  for (int i = 0; i < 2; ++i) {
    const int angle = centre.axes.at(i) == 0 ? 0 : 1;
    scene.values[scene.axes.at(i)] =
        number_near(big(centre.point()[i] + after.start[angle] - before.start[angle]), big(grain));
  }
  return scene;
}

}  // namespace swingmap
