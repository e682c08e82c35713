#include "core/compute/linear/linear_chain.hpp"

#include "core/base/error.hpp"
#include "core/physics/coupled/site.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {

LinearChain::LinearChain(Scene scene) {
  if (scene.model->layout != Layout::chain) {
    throw InputError("a frequency response is for the chain model. Set the model to chain.");
  }
  scene.values.erase("buffers");
  const Network network(scene, View(scene));
  const Values values = centre_of(scene).values;
  driven_ = static_cast<std::size_t>(values[Chain::drive_mass]) - 1;
  is_ring = network.coupling.periodic;
  base_ = is_ring ? 0 : values[Chain::base];
  for (const Cell cell : cells_of(network.coupling.size)) {
    Constants constants = network.constants_at(cell);
    // The acceleration when one number is 1, of the state before, its own, or that after.
    const auto acceleration = [&](std::size_t which, std::size_t number) {
      std::array<std::array<double, 2>, 4> states{};
      states.at(which).at(number) = 1;
      const std::array<double, 2 * Side::count> neighbours{states[0][0], states[0][1], states[2][0],
                                                           states[2][1]};
      return site_slope(*scene.model, constants.data(), states[1].data(), neighbours, {0, 0})[1];
    };
    Row& row = rows.emplace_back();
    row.falling = acceleration(3, 0);
    constants[OneMass::weight] = 0;
    row.mass = 1 / constants[OneMass::inverse_mass];
    row.drag = constants[OneMass::drag] / row.mass;
    for (const std::size_t side : {Side::west, Side::east}) {
      row.stiffness.at(side) = acceleration(2 * side, 0);
      row.damping.at(side) = acceleration(2 * side, 1);
    }
    // A wall with nothing attached drives nothing.
    if (rows[0].stiffness[0] == 0 && rows[0].damping[0] == 0) base_ = 0;
    if (rows.size() != driven_ + 1) continue;
    force_ = (values[Chain::drive] == 0 && base_ == 0 ? 1 : values[Chain::drive]) *
             constants[OneMass::inverse_mass];
  }
}

double LinearChain::top_frequency() const {
  double square = 0;
  for (const Row& row : rows) square = std::max(square, row.stiffness[0] + row.stiffness[1]);
  return square > 0 ? std::sqrt(3 * square) / two_pi : 1;
}

std::vector<LinearChain::Complex> LinearChain::amplitudes(double omega, std::size_t count,
                                                          double force, double west,
                                                          double east) const {
  // Elimination down the three diagonals leaves x[i] = known[i] + follows[i]·x[i + 1].
  std::vector<Complex> known{west};
  std::vector<Complex> follows{0};
  // This is 1 − follows. Found by subtraction, it would be lost beside a stiff spring.
  Complex lags = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const Complex held = link(i, Side::west, omega) * lags - omega * Complex(omega, -rows[i].drag);
    const Complex pivot = held + link(i, Side::east, omega);
    known.push_back(((i == driven_ ? force : 0) + link(i, Side::west, omega) * known.back()) /
                    pivot);
    follows.push_back(link(i, Side::east, omega) / pivot);
    lags = held / pivot;
  }
  std::vector<Complex> x(count + 1, east);
  for (std::size_t i = count; i > 0; --i) x[i - 1] = known[i] + follows[i] * x[i];
  return x;
}

std::vector<double> LinearChain::response_at(double hertz) const {
  const double omega = two_pi * hertz;
  std::vector<Complex> x = amplitudes(omega, rows.size() - (is_ring ? 1 : 0), force_, base_, 0);
  if (is_ring) {
    // That was with the last mass held. It moves so that the forces on the whole ring balance.
    const std::vector<Complex> moved = amplitudes(omega, rows.size() - 1, 0, 1, 1);
    Complex held = force_ * rows[driven_].mass / (omega * omega);
    Complex inertia = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Complex mass = rows[i].mass * Complex(1, -rows[i].drag / omega);
      held += mass * x[i];
      inertia += mass * moved[i];
    }
    for (std::size_t i = 0; i < rows.size(); ++i) x[i] -= held / inertia * moved[i];
  }
  std::vector<double> sizes(rows.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = std::abs(x[i]);
  return sizes;
}

}  // namespace swingmap
