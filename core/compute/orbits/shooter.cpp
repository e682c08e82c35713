#include "core/compute/orbits/shooter.hpp"

#include <glm/glm.hpp>

#include "core/base/progress.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

/// Far enough from stable that no refinement will bring it back.
constexpr double hopeless_index = 300;
/// Newton's method needs three or four from a good guess.
constexpr int most_rounds = 10;

}  // namespace

struct Shooter::Shot {
  glm::dvec2 angles;
  glm::dvec2 speeds;
  glm::dvec2 accelerations;
  glm::dmat4 jacobian;  ///< Of the end state by the start state.

  /// The second half of the period is the first, reversed in time.
  [[nodiscard]] double stability_index() const {
    glm::dmat4 reversal(1);
    reversal[1][1] = reversal[3][3] = -1;
    const glm::dmat4 monodromy = reversal * glm::inverse(jacobian) * reversal * jacobian;
    // Two of the four multipliers are 1, from the flow itself and from energy.
    return (monodromy[0][0] + monodromy[1][1] + monodromy[2][2] + monodromy[3][3] - 2) / 2;
  }
};

Shooter::Shooter(const Plan& plan)
    : kernel_{plan.kernel.model, &maps::lyapunov, &integrators::dop853, false, false, false},
      constants_(plan.constants),
      bounds_(bounds_from_rest(*kernel_.model, constants_)) {}

Bounds bounds_from_rest(const Model& model, const Constants& constants) {
  return (model.has.bounds ? model.has.bounds : model.has.sampled_bounds)(constants,
                                                                          State(4).data());
}

double Shooter::energy_share(glm::dvec2 start) const {
  const State state{start.x, 0, start.y, 0};
  return (kernel_.model->energy(constants_, state.data()) - bounds_.lowest_energy) /
         bounds_.energy_scale;
}

Shooter::Shot Shooter::shoot(glm::dvec2 start, double duration, Care care) const {
  stop_if_asked();
  // The four columns of the Jacobian ride in four lanes of one vector, as Lyapunov tangents.
  constexpr std::size_t size = 9;  // State, tangent and rescalings.
  std::array<double, 4 * size> records{};
  for (std::size_t column = 0; column < 4; ++column) {
    records[column * size] = start.x;
    records[column * size + 2] = start.y;
    records[column * size + 4 + column] = 1;
  }
  // At the top speed, which is seldom reached. Rough steps are about those of a map, and fine ones
  // have a thousandth of their error.
  const double radians_a_step = care == Care::fine ? 0.16 : 0.38;
  // A start with less energy is slower, and can take longer steps, but small swings are no slower
  // than about half the top speed.
  const double speed = top_speed_ * std::sqrt(std::max(0.2, energy_share(start)));
  const double steps =
      std::clamp<double>(std::ceil(duration * speed / radians_a_step), 8, Engine::most_steps);
  const double h = duration / steps;
  CpuEngine().advance(kernel_, {records, constants_}, {0, h, h, static_cast<int>(steps)});

  const State slope = derivative(*kernel_.model, constants_, records.data(), duration);
  Shot shot{{records[0], records[2]}, {records[1], records[3]}, {slope[1], slope[3]}, {}};
  for (int column = 0; column < 4; ++column) {
    const double* const tangent = &records[column * size + 4];
    shot.jacobian[column] = glm::dvec4(tangent[0], tangent[1], tangent[2], tangent[3]) *
                            std::pow(tangent_rescale, tangent[4]);
  }
  return shot;
}

std::optional<Orbit> Shooter::refine(glm::dvec2 start, double half_period, double reach,
                                     Care care) const {
  Orbit orbit{start, half_period};
  // What is left after a correction is about the square of the miss that it mends.
  const double close_enough = top_speed_ * (care == Care::fine ? 1e-7 : 1e-4);
  for (int round = 0; round < most_rounds; ++round) {
    const Shot shot = shoot(orbit.start, orbit.half_period, care);
    orbit.index = shot.stability_index();
    orbit.far_end = shot.angles;
    const double push = glm::length(shot.accelerations);
    // With no push, it is an equilibrium.
    if (!(std::abs(orbit.index) < hopeless_index && push > 1e-7 * top_speed_ * top_speed_)) break;

    // Waiting longer changes the end speeds along `timely`; moving the start must mend the rest.
    const glm::dvec2 timely = shot.accelerations / push;
    const glm::dvec2 across(-timely.y, timely.x);
    const glm::dmat2 by_start(shot.jacobian[0][1], shot.jacobian[0][3], shot.jacobian[2][1],
                              shot.jacobian[2][3]);
    const glm::dvec2 gradient = across * by_start;
    // Between two close families the gradient all but vanishes, and a full step would fly off.
    const double distance = -glm::dot(across, shot.speeds) / glm::length(gradient);
    const glm::dvec2 move =
        std::clamp(distance, -0.6 * reach, 0.6 * reach) * glm::normalize(gradient);
    orbit.start += move;
    orbit.half_period -= glm::dot(timely, shot.speeds + by_start * move) / push;
    orbit.along = glm::normalize(glm::dvec2(-gradient.y, gradient.x));
    orbit.half_period_slope = -glm::dot(timely, by_start * orbit.along) / push;
    // An orbit whose period is so far from the guess is another, which has a candidate of its own.
    const bool strayed = !(glm::distance(orbit.start, start) <= reach &&
                           std::abs(orbit.half_period - half_period) < half_period / 4);
    if (strayed) break;
    if (glm::length(shot.speeds) + top_speed_ * std::abs(distance) < close_enough) return orbit;
  }
  return std::nullopt;
}

std::optional<Orbit> Shooter::next(const Orbit& from, double distance, Care care) const {
  // A family that bends by more than a third of the stride needs a shorter one. The floor is the
  // orbit's own error.
  std::optional<Orbit> orbit = refine(
      from.start + distance * from.along, from.half_period + distance * from.half_period_slope,
      std::abs(distance) / 3 + (care == Care::rough ? 1e-4 : 1e-9), care);
  if (!orbit) return std::nullopt;
  const double agreement = glm::dot(orbit->along, from.along);
  // A turn of over 37° is more than that bend allows, so it has hopped onto a family that crosses.
  if (std::abs(agreement) < 0.8) return std::nullopt;
  if (agreement < 0) {
    orbit->along = -orbit->along;
    orbit->half_period_slope = -orbit->half_period_slope;
  }
  return orbit;
}

bool Shooter::repeats(const Orbit& orbit) const {
  // No motion turns back in less time than the fastest takes over a radian or so.
  const int most_laps = static_cast<int>(orbit.half_period * top_speed_ / 2);
  for (int laps = 2; laps <= most_laps; ++laps) {
    bool prime = true;
    for (int factor = 2; factor * factor <= laps; ++factor) prime = prime && laps % factor != 0;
    if (!prime) continue;
    const Shot shot = shoot(orbit.start, orbit.half_period / laps, Care::fine);
    // It rests if it is within the time that the fastest takes over a thousandth of a radian.
    if (glm::length(shot.speeds) * top_speed_ < 1e-3 * glm::length(shot.accelerations)) return true;
  }
  return false;
}

}  // namespace swingmap
