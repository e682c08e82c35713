#include "core/compute/fitting/shooting.hpp"

namespace swingmap {

Shooting::Shooting(const Recording& recording, const Scene& guess, std::vector<std::size_t> free,
                   std::vector<std::size_t> cuts, double longest_step)
    : recording_(recording),
      model_(*guess.model),
      guess_(centre_of(guess)),
      free_(std::move(free)),
      cuts_(std::move(cuts)),
      longest_step_(longest_step),
      tick_(natural_tick(guess)),
      shown_(static_cast<Eigen::Index>(model_.shown_size)),
      stepper_(model_, Stepping{Integrator::dop853, Number(longest_step), {}, false}.method(),
               free_.size() + model_.shown_size, {true}) {}

glm::dvec2 Shooting::parameter(Eigen::Index k, double unknown) const {
  const Variable& variable = model_.variables[free_[k]];
  const double guess = guess_.values[free_[k]];
  if (variable.quantity == Quantity::positive) return glm::dvec2(guess * std::exp(unknown));
  const double scale = std::max(std::abs(guess), variable.span / 10);
  const glm::dvec2 plain(guess + scale * unknown, scale);
  return variable.allows(plain.x) ? plain : -plain;
}

bool Shooting::set_parameters(const Eigen::VectorXd& x) {
  // With so many bits, a difference quotient is exact to a double's last place.
  constexpr mpfr_prec_t bits = 256;
  const Big nudge(0x1p-100, bits);
  std::vector<Big> values;
  std::vector<Big> constants(model_.constant_count, Big(0, bits));
  const auto find_constants = [&](Eigen::Index nudged) {
    values.clear();
    for (const double value : guess_.values) values.emplace_back(value, bits);
    for (Eigen::Index k = 0; k < parameters(); ++k)
      values[free_[k]] =
          Big(parameter(k, x[k]).x, bits) + nudge * (k == nudged ? parameter(k, x[k]).y : 0.0);
    for (const std::size_t i : guess_.following) {
      if (std::ranges::count(free_, i) == 0) values[i] = model_.exactly.derived(i, values.data());
    }
    return model_.exactly.constants(values.data(), constants.data());
  };
  if (!x.allFinite() || !find_constants(-1)) return false;
  const std::vector<Big> own = constants;
  std::vector<double> numbers(own.size());
  std::ranges::transform(own, numbers.begin(),
                         [](const Big& constant) { return constant.to_double(); });
  state_ = Eigen::VectorXd::NullaryExpr(static_cast<Eigen::Index>(model_.state_size),
                                        [&](Eigen::Index i) { return values[i].to_double(); });
  tangents_.setZero(state_.size(), parameters() + shown_);
  for (Eigen::Index lane = 0; lane < tangents_.cols(); ++lane)
    stepper_.put_constants(lane, numbers.data());
  for (Eigen::Index k = 0; k < parameters(); ++k) {
    find_constants(k);
    for (std::size_t i = 0; i < own.size(); ++i)
      numbers[i] = ((constants[i] - own[i]) / nudge).to_double();
    stepper_.put_constants_tangent(k, numbers.data());
    // A drive is part of the state, and runs on through every piece.
    if (free_[k] < model_.state_size)
      tangents_(static_cast<Eigen::Index>(free_[k]), k) = parameter(k, x[k]).y;
  }
  return true;
}

void Shooting::advance(double from, double to) {
  const auto steps = static_cast<long>(std::ceil((to - from) / longest_step_));
  const double h = (to - from) / static_cast<double>(steps);
  for (long step = 0; step < steps; ++step) {
    stop_if_asked();
    for (Eigen::Index lane = 0; lane < tangents_.cols(); ++lane) {
      stepper_.put_state(lane, state_.data());
      stepper_.put_clock(lane, h, from + h * static_cast<double>(step));
      stepper_.put_tangent(lane, tangents_.col(lane).data());
    }
    stepper_.run();
    for (Eigen::Index i = 0; i < state_.size(); ++i) {
      state_[i] = stepper_.after(0, i);
      for (Eigen::Index lane = 0; lane < tangents_.cols(); ++lane)
        tangents_(i, lane) = stepper_.tangent(lane, i);
    }
  }
}

void Shooting::evaluate(const Eigen::VectorXd& x, Eigen::VectorXd& found, Eigen::MatrixXd& slopes) {
  constexpr double hopeless = 1e6;
  const Eigen::Index p = parameters();
  found.setConstant(residuals(), hopeless);
  slopes.setZero(residuals(), unknowns());
  if (!set_parameters(x)) return;
  for (Eigen::Index piece = 0; piece < pieces(); ++piece) {
    const Eigen::Index own = p + piece * shown_;
    const auto compare = [&](Eigen::Index at, Eigen::Index i, double wanted, double weight) {
      found[at] = weight * (model_.variables[i].is_angle() ? wrapped(state_[i] - wanted)
                                                           : state_[i] - wanted);
      slopes.row(at).head(p) = weight * tangents_.row(i).head(p);
      slopes.row(at).segment(own, shown_) = weight * tangents_.row(i).tail(shown_);
    };
    const bool is_last = piece + 1 == pieces();
    state_.head(shown_) = x.segment(own, shown_);
    tangents_.topLeftCorner(shown_, p).setZero();
    tangents_.topRightCorner(shown_, shown_).setIdentity();
    for (std::size_t row = cuts_[piece]; row <= cuts_[piece + 1]; ++row) {
      if (row > cuts_[piece]) advance(recording_.times[row - 1], recording_.times[row]);
      const auto at = static_cast<Eigen::Index>(row);
      for (Eigen::Index j = 0; j < recording_.values.cols() && (row < cuts_[piece + 1] || is_last);
           ++j)
        compare(at * recording_.values.cols() + j,
                static_cast<Eigen::Index>(recording_.variables[j]), recording_.values(at, j), 1);
    }
    for (Eigen::Index i = 0; i < shown_ && !is_last; ++i) {
      const bool is_speed = i > 0 && model_.speeds[i - 1] == i;
      const double weight = is_speed ? tick_ : 2;
      compare(errors() + piece * shown_ + i, i, x[own + shown_ + i], weight);
      slopes(errors() + piece * shown_ + i, own + shown_ + i) = -weight;
    }
  }
  found.tail(p) = pull * x.head(p);
  slopes.bottomLeftCorner(p, p).diagonal().setConstant(pull);
  if (found.allFinite() && slopes.allFinite()) return;
  found.setConstant(hopeless);
  slopes.setZero();
}

}  // namespace swingmap
