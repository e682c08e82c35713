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
  const Network network(scene);
  const Values values = centre_of(scene).values;
  driven_ = static_cast<std::size_t>(values[Chain::drive_mass]) - 1;
  base_ = values[Chain::base];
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
    for (std::size_t i = 0; i < 3; ++i) {
      row.stiffness.at(i) = -acceleration(i, 0);
      row.damping.at(i) = -acceleration(i, 1);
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
  for (const Row& row : rows) square = std::max(square, row.stiffness[1]);
  return square > 0 ? std::sqrt(3 * square) / two_pi : 1;
}

std::vector<double> LinearChain::response_at(double hertz) const {
  using Complex = std::complex<double>;
  const double omega = two_pi * hertz;
  // Elimination down the three diagonals leaves x[i] = known[i] − next[i]·x[i + 1].
  std::vector<Complex> known{base_};
  std::vector<Complex> next{0};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto entry = [&](std::size_t j) {
      return Complex(rows[i].stiffness.at(j), omega * rows[i].damping.at(j));
    };
    const Complex pivot = entry(1) - omega * omega - entry(0) * next.back();
    known.push_back(((i == driven_ ? force_ : 0) - entry(0) * known.back()) / pivot);
    next.push_back(entry(2) / pivot);
  }
  std::vector<double> amplitudes(rows.size());
  Complex x = 0;
  for (std::size_t i = rows.size(); i > 0; --i) {
    x = known[i] - next[i] * x;
    amplitudes[i - 1] = std::abs(x);
  }
  return amplitudes;
}

}  // namespace swingmap
