#include "core/compute/fitting/first_guess.hpp"

#include <Eigen/LU>

#include "core/compute/instruments/batch_stepper.hpp"
#include "core/compute/trace/track.hpp"

namespace swingmap {
namespace {

Scene scaled_by(Scene scene, std::span<const std::size_t> free, double factor) {
  const Values values = centre_of(scene).values;
  for (const std::size_t i : free) {
    const Variable& variable = scene.model->variables[i];
    const int power = variable.unit == "m" ? 1 : (variable.unit.ends_with("m²") ? 2 : 0);
    if (power > 0 && factor != 1)
      scene.values[std::string(variable.name)] = Number(values[i] * std::pow(factor, power));
  }
  return scene;
}

/// How far a cubic can reach, in seconds, before it follows the motion worse than the noise.
double reach_of_noise(const Recording& recording, const Scene& scene) {
  const Values values = centre_of(scene).values;
  const auto scatter_within = [&](double reach) {
    std::array<double, 40> all{};
    for (std::size_t k = 0; k < all.size(); ++k) {
      const std::size_t row = (2 * k + 1) * recording.fitted_rows / (2 * all.size());
      all.at(k) = motion_at(recording, row, *scene.model, values, reach).scatter;
    }
    // Not the middle one, since the pendulum may be still for most of the time.
    std::ranges::sort(all);
    return all[all.size() - 3];
  };
  const double noise = scatter_within(0);
  const double longest = 2 * natural_tick(scene);
  double reach = 3 * recording.times.back() / static_cast<double>(recording.times.size());
  while (reach < longest && scatter_within(1.5 * reach) < 1.3 * noise) reach *= 1.5;
  return reach;
}

/// Compares a scene's accelerations with a recording's, at some moments.
class Accelerations {
 public:
  Accelerations(const Recording& recording, const Scene& scene, double reach)
      : recording_(recording),
        model_(*scene.model),
        values_(centre_of(scene).values),
        tick_(natural_tick(scene)),
        period_(model_.drive_period(values_)),
        stepper_(model_, {&integrators::rk4}, 1, {}) {
    stepper_.put_constants(0, model_.constants(values_).data());
    const double ticks = recording.times[recording.fitted_rows - 1] / tick_;
    const auto count = static_cast<std::size_t>(std::clamp(ticks, 96.0, 300.0));
    for (std::size_t k = 0; k < count; ++k) {
      rows_.push_back((k + 1) * recording.fitted_rows / (count + 2));
      motions_.push_back(motion_at(recording, rows_.back(), model_, values_, reach));
    }
    if (period_ && model_.state_size > model_.shown_size)
      drive_ = accurate_track(model_, values_, *period_, *period_ / 32, ignore_progress);
  }

  /// The times at which the drive may have been at the first row.
  [[nodiscard]] std::vector<double> clocks() const {
    constexpr int phases = 12;
    std::vector<double> all{0};
    for (int k = 1; period_ && k < phases; ++k) all.push_back(*period_ * k / phases);
    if (model_.depends_on_time) all.push_back(recording_.first_time);
    return all;
  }

  /// In a piece, the arms turn by no more than a radian or two.
  [[nodiscard]] double shortest_piece() const {
    double squares = 0;
    for (const LocalMotion& motion : motions_) {
      for (const std::size_t angle : model_.angles)
        squares += model_.speeds[angle] ? std::pow(motion.state[*model_.speeds[angle]], 2) : 0;
    }
    return std::fmin(tick_, 2 / std::sqrt(squares / static_cast<double>(motions_.size())));
  }

  /// Sets the guess's misfit, and finds the rows that agree.
  void compare(FirstGuess& guess) {
    glm::dvec2 total(0, 1e-300);
    double gain = 0;
    double best_gain = 0;
    guess.agreeing = {0, recording_.fitted_rows};
    for (std::size_t k = 0, first = 0; k < rows_.size(); ++k) {
      const glm::dvec2 one = apart_and_size(k, guess.clock);
      total += one;
      // Kadane's search for the run of moments with the greatest sum.
      if (gain <= 0) first = k;
      gain = std::max(gain, 0.0) + one.y - 2 * one.x;
      if (!(gain > best_gain)) continue;
      best_gain = gain;
      guess.agreeing = {first == 0 ? 0 : rows_[first],
                        k + 1 == rows_.size() ? recording_.fitted_rows : rows_[k]};
    }
    guess.misfit = std::isnan(total.x / total.y) ? 2 : total.x / total.y;
    guess.explained = best_gain / total.y;
  }

 private:
  /// The square of their difference, and the sum of their squares.
  glm::dvec2 apart_and_size(std::size_t moment, double clock) {
    const LocalMotion& motion = motions_[moment];
    const double time = clock + recording_.times[rows_[moment]];
    const double h = 1e-4 * tick_;
    State state = motion.state;
    if (!drive_.states.empty()) {
      const State driven = drive_.at(time - *period_ * std::floor(time / *period_));
      for (std::size_t i = model_.shown_size; i < state.size(); ++i) state[i] = driven[i];
    }
    stepper_.put_state(0, state.data());
    stepper_.put_clock(0, h, time);
    stepper_.run();
    glm::dvec2 sums(0);
    for (Eigen::Index j = 0; j < motion.bends.size(); ++j) {
      const auto& speed = model_.speeds[recording_.variables[j]];
      if (!speed) continue;
      // Roots keep the few violent moments from deciding.
      const auto root = [](double x) { return std::copysign(std::sqrt(std::abs(x)), x); };
      const double recorded = root(motion.bends[j]);
      const double modelled = root((stepper_.after(0, *speed) - state[*speed]) / h);
      sums +=
          glm::dvec2(std::pow(recorded - modelled, 2), recorded * recorded + modelled * modelled);
    }
    return sums;
  }

  const Recording& recording_;
  const Model& model_;
  Values values_;
  double tick_;
  std::optional<double> period_;
  BatchStepper stepper_;
  std::vector<std::size_t> rows_;
  std::vector<LocalMotion> motions_;
  Track drive_;  ///< One period of a drive that is part of the state.
};

}  // namespace

LocalMotion motion_at(const Recording& recording, std::size_t row, const Model& model,
                      const Values& values, double reach) {
  stop_if_asked();
  const std::vector<double>& times = recording.times;
  std::size_t first = row;
  std::size_t end = row + 1;
  while (end - first < times.size()) {
    const double behind = first > 0 ? times[row] - times[first - 1] : never;
    const double ahead = end < times.size() ? times[end] - times[row] : never;
    if (end - first >= 7 && std::min(behind, ahead) > reach) break;
    behind < ahead ? --first : ++end;
  }
  const double unit = times[end - 1] - times[first];
  const auto rows = recording.values.middleRows(static_cast<Eigen::Index>(first),
                                                static_cast<Eigen::Index>(end - first));
  const Eigen::MatrixXd powers =
      Eigen::MatrixXd::NullaryExpr(rows.rows(), 4, [&](Eigen::Index i, Eigen::Index power) {
        return std::pow((times[first + i] - times[row]) / unit, power);
      });
  const Eigen::Matrix4d normal = powers.transpose().lazyProduct(powers);
  const Eigen::MatrixXd cubics =
      normal.inverse().lazyProduct(powers.transpose().lazyProduct(rows).eval());
  LocalMotion motion{start_state(model, values), 2 * cubics.row(2) / (unit * unit),
                     (powers.lazyProduct(cubics) - rows).norm() / std::sqrt(rows.rows() - 4)};
  for (Eigen::Index j = 0; j < cubics.cols(); ++j) {
    motion.state[recording.variables[j]] = cubics(0, j);
    if (const auto& speed = model.speeds[recording.variables[j]])
      motion.state[*speed] = cubics(1, j) / unit;
  }
  return motion;
}

bool is_driven(const Scene& scene) {
  const Model& model = *scene.model;
  return model.drive_period(centre_of(scene).values) || model.depends_on_time;
}

FirstGuess first_guess(const Recording& recording, const Scene& given,
                       std::span<const std::size_t> free) {
  FirstGuess best{given};
  FirstGuess most_explained;
  const double reach = reach_of_noise(recording, given);
  for (const double factor : {1.0, 0.5, 0.25, 0.125, 0.0625, 2.0, 4.0}) {
    FirstGuess guess{scaled_by(given, free, factor), factor};
    if (factor != 1 && guess.scene.values == given.values) break;
    guess.reach = std::min(reach, natural_tick(guess.scene));
    Accelerations accelerations(recording, guess.scene, guess.reach);
    guess.piece = accelerations.shortest_piece();
    for (const double clock : accelerations.clocks()) {
      guess.clock = clock;
      accelerations.compare(guess);
      // What the user gave stands unless something else is clearly better.
      guess.misfit = (guess.misfit + 0.01) * (factor == 1 ? 1 : 1.03);
      if (guess.misfit < best.misfit) best = guess;
      if (guess.explained > most_explained.explained) most_explained = guess;
    }
  }
  best.agreeing = most_explained.agreeing;
  best.explained = most_explained.explained;
  return best;
}

}  // namespace swingmap
