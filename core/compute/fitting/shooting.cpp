#include "core/compute/fitting/shooting.hpp"

#include "core/base/progress.hpp"

namespace swingmap {

Shooting::Shooting(const Recording& recording, const FitQuestion& question,
                   std::vector<std::size_t> cuts, double longest_step, double stiffness)
    : recording_(recording),
      model_(*question.guess.model),
      guess_(centre_of(question.guess)),
      free_(question.free),
      clock_(question.clock),
      fits_clock_(question.fits_clock),
      cuts_(std::move(cuts)),
      longest_step_(longest_step),
      stiffness_(stiffness),
      tick_(natural_tick(question.guess)),
      shown_(static_cast<Eigen::Index>(model_.shown_size)),
      stepper_(model_, {&integrators::dop853}, free_.size() + model_.shown_size, {true}) {
  if (const std::optional<Circle>& circle = recording.circle) {
    circle_unknowns_ = circle->known_radius ? 2 : 3;
    to_arc_ = (circle->points.topRows(rows()).colwise().mean() - circle->pivot) / circle->radius;
  }
}

Eigen::RowVector3d Shooting::circle(const Eigen::VectorXd& x) const {
  const Circle& guess = recording_.circle.value();
  const Eigen::Index at = first_of_circle();
  if (guess.known_radius) return {x[at], x[at + 1], *guess.known_radius / guess.radius};
  // As the radius grows, the pivot backs away, so that a short arc stays where it is.
  const double growth = std::expm1(x[at + 2]);
  return {x[at] - growth * to_arc_.x(), x[at + 1] - growth * to_arc_.y(), 1 + growth};
}

void Shooting::compare_with_circle(const Eigen::VectorXd& x, Eigen::VectorXd& found,
                                   Eigen::MatrixXd& slopes) const {
  const Circle& guess = recording_.circle.value();
  const Eigen::RowVector3d now = circle(x);
  const double radius = now.z();
  for (Eigen::Index row = 0; row < rows(); ++row) {
    const Eigen::Index at = row * recording_.values.cols();
    const double recorded = recording_.values(row, 0);
    const Eigen::RowVector2d out(std::sin(recorded), -std::cos(recorded));
    const Eigen::RowVector2d along(-out.y(), out.x());
    const Eigen::RowVector2d arm = std::cos(found[at]) * out + std::sin(found[at]) * along;
    const Eigen::RowVector2d gap =
        now.head<2>() + radius * arm - (guess.points.row(row) - guess.pivot) / guess.radius;
    const Eigen::RowVectorXd by_angle = slopes.row(at);
    for (const auto& [place, direction] : {std::pair(at, along), {errors() + row, out}}) {
      found[place] = gap.dot(direction);
      slopes.row(place) = radius * direction.dot(Eigen::RowVector2d(-arm.y(), arm.x())) * by_angle;
      slopes.row(place).segment<2>(first_of_circle()) = direction;
      if (circle_unknowns_ == 3)
        slopes(place, first_of_circle() + 2) = radius * direction.dot(arm - to_arc_);
    }
  }
}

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
  const auto steps = static_cast<std::int64_t>(std::ceil(std::abs(to - from) / longest_step_));
  const double h = (to - from) / static_cast<double>(steps);
  for (std::int64_t step = 0; step < steps; ++step) {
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
  if (!fits_clock_) return run(x, found, slopes);
  // A step gives no derivative by the time.
  constexpr double nudge = 1e-7;
  Eigen::VectorXd later;
  run(x + nudge * Eigen::VectorXd::Unit(x.size(), parameters()), later, slopes);
  run(x, found, slopes);
  slopes.col(parameters()) = (later - found) / nudge;
}

void Shooting::run(const Eigen::VectorXd& x, Eigen::VectorXd& found, Eigen::MatrixXd& slopes) {
  constexpr double hopeless = 1e6;
  const auto unit = [&](std::size_t i) { return recording_.units.of(i); };
  const Eigen::Index p = parameters();
  found.setConstant(residuals(), hopeless);
  slopes.setZero(residuals(), unknowns());
  if (!set_parameters(x)) return;
  const double start = clock(x);
  if (state_.size() > shown_) advance(0, start);
  for (Eigen::Index piece = 0; piece < pieces(); ++piece) {
    const Eigen::Index own = shared() + piece * shown_;
    const auto compare = [&](Eigen::Index at, Eigen::Index i, double wanted, double weight) {
      found[at] = weight * (model_.variables[i].is_angle() ? wrapped(state_[i] - wanted)
                                                           : state_[i] - wanted);
      slopes.row(at).head(p) = weight * tangents_.row(i).head(p);
      slopes.row(at).segment(own, shown_) = weight * tangents_.row(i).tail(shown_);
    };
    const bool is_last = piece + 1 == pieces();
    for (Eigen::Index i = 0; i < shown_; ++i) state_[i] = x[own + i] * unit(i);
    tangents_.topLeftCorner(shown_, p).setZero();
    tangents_.topRightCorner(shown_, shown_).setZero();
    for (Eigen::Index i = 0; i < shown_; ++i) tangents_(i, p + i) = unit(i);
    for (std::size_t row = cuts_[piece]; row <= cuts_[piece + 1]; ++row) {
      if (row > cuts_[piece])
        advance(start + recording_.times[row - 1], start + recording_.times[row]);
      const auto at = static_cast<Eigen::Index>(row);
      for (Eigen::Index j = 0; j < recording_.values.cols() && (row < cuts_[piece + 1] || is_last);
           ++j)
        compare(at * recording_.values.cols() + j,
                static_cast<Eigen::Index>(recording_.variables[j]), recording_.values(at, j),
                1 / unit(recording_.variables[j]));
    }
    for (Eigen::Index i = 0; i < shown_ && !is_last; ++i) {
      const bool is_speed = i > 0 && model_.speeds[i - 1] == i;
      const double weight = stiffness_ * (is_speed ? tick_ / unit(i - 1) : 2 / unit(i));
      compare(first_jump() + piece * shown_ + i, i, x[own + shown_ + i] * unit(i), weight);
      slopes(first_jump() + piece * shown_ + i, own + shown_ + i) = -weight * unit(i);
    }
  }
  if (recording_.circle) compare_with_circle(x, found, slopes);
  found.tail(shared()) = pull * x.head(shared());
  slopes.bottomLeftCorner(shared(), shared()).diagonal().setConstant(pull);
  if (found.allFinite() && slopes.allFinite()) return;
  found.setConstant(hopeless);
  slopes.setZero();
}

}  // namespace swingmap
