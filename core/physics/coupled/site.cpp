#include "core/physics/coupled/site.hpp"

#include "core/graph/generic.hpp"
#include "core/graph/routine.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// What is left of a force or a stretch on this side if the spring can only push.
template <class T>
T pushing_part(std::size_t side, const T& amount) {
  using namespace generic;
  return side == Side::west ? max(amount, T(0)) : min(amount, T(0));
}

template <class T>
T stretch_at_work(const T* constants, std::size_t side, const T& apart) {
  using namespace generic;
  const T& gap = constants[OneMass::gap];
  const T squeezed = pushing_part<T>(side, side == Side::west ? apart - gap : apart + gap);
  return if_positive(constants[OneMass::buffers], squeezed, apart);
}

Expr pull_on_mass(const Exprs& k, const Exprs& state, const Expr* neighbour, std::size_t side) {
  const Expr* const bonds = &k[OneMass::constant_count];
  const Expr stretch = stretch_at_work(k.data(), side, neighbour[0] - state[0]);
  const Expr linear = bonds[side] * stretch;
  Expr pull = linear * (k[OneMass::hardening] * (stretch * stretch)) + linear;
  if (side != Side::west && side != Side::east) return pull;
  pull = bonds[Side::count + side] * (neighbour[1] - state[1]) + pull;
  // A buffer lets go rather than pull.
  return if_positive(k[OneMass::buffers], if_positive(abs(stretch), pushing_part(side, pull), 0),
                     pull);
}

Exprs slope_among(const Model& model, const Exprs& state, const Exprs& k, const Exprs& neighbours,
                  const SinCos<Expr>& drive) {
  const bool is_mass = model.layout != Layout::pendulum;
  Exprs forces(model.joined());
  for (std::size_t i = 0; i < forces.size(); ++i) {
    for (std::size_t side = 0; side < Side::count; ++side) {
      const Expr* const neighbour = &neighbours[side * state.size()];
      forces[i] = (is_mass ? pull_on_mass(k, state, neighbour, side)
                           : k[model.constant_count + side] * (neighbour[2 * i] - state[2 * i])) +
                  forces[i];
    }
  }
  if (is_mass) {
    forces[0] = forces[0] + k[OneMass::drive_sin] * drive.sin + k[OneMass::drive_cos] * drive.cos;
  }
  return model.dynamics.rates({.state = state, .constants = k, .forces = forces}).slope;
}

}  // namespace

Exprs staged_record(const Model& model, const Exprs& record, const Exprs& constants,
                    const Exprs& neighbours, const StageOfStep<Expr>& stage) {
  const std::size_t n = model.state_size;
  const Exprs slope = slope_among(model, slice(record, 0, n), constants, neighbours, stage.drive);
  Exprs next = record;
  for (std::size_t i = 0; i < n; ++i) {
    Expr& start = next[n + i];
    Expr& sum = next[2 * n + i];
    sum = sum + stage.weight * slope[i];
    start = if_positive(stage.is_last, sum, start);
    next[i] = start + stage.reach * slope[i];
  }
  return next;
}

State site_slope(const Model& model, const double* constants, const double* state,
                 std::span<const double> neighbours, const SinCos<double>& drive) {
  const std::size_t n = model.state_size;
  const std::size_t count = model.constant_count + bond_count;
  const Function& function = model.memo.get(0, [&] {
    const Exprs sines = inputs(Op::lane, 0, 2);
    return Function(
        slope_among(model, inputs(Op::lane, 2, n), inputs(Op::lane, 2 + n, count),
                    inputs(Op::lane, 2 + n + count, Side::count * n), {sines[0], sines[1]}),
        true);
  });
  State slope(n);
  function({std::array{drive.sin, drive.cos}, {state, n}, {constants, count}, neighbours},
           slope.data());
  return slope;
}

template <class K, class T>
T site_energy(const Model& model, const K& constants, const T* state, const T* neighbours,
              const T* shares) {
  const bool is_a_mass = model.layout != Layout::pendulum;
  T energy = model.energy(constants, state);
  for (std::size_t side = 0; side < Side::count; ++side) {
    for (std::size_t i = 0; i < 2 * model.joined(); i += 2) {
      T stretch = neighbours[side * model.state_size + i] - state[i];
      if (is_a_mass) stretch = stretch_at_work(constants.data(), side, stretch);
      const T square = stretch * stretch;
      const T hardening = is_a_mass ? constants[OneMass::hardening] : 0;
      energy = energy + constants[model.constant_count + side] * square *
                            (1 + hardening * square / 2) * (shares[side] / 2);
    }
  }
  return energy;
}

template double site_energy(const Model&, const Constants&, const double*, const double*,
                            const double*);
template Expr site_energy(const Model&, const Exprs&, const Expr*, const Expr*, const Expr*);

}  // namespace swingmap
