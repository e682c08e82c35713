#include "core/compute/fitting/calibration.hpp"

#include <Eigen/Dense>

#include "core/base/error.hpp"
#include "core/compute/instruments/steered_lanes.hpp"
#include "core/compute/trace/follower.hpp"

namespace swingmap {
namespace {

struct Convention {
  AngleUnit unit;
  double zero;  ///< In radians.
  bool is_relative;
};

Recording converted(Recording recording, const Model& model, Convention convention) {
  for (Eigen::Index j = 0; j < recording.values.cols(); ++j) {
    const std::size_t variable = recording.variables[j];
    if (!model.variables[variable].is_angle()) continue;
    auto angles = recording.values.col(j);
    if (convention.unit == AngleUnit::degrees) angles *= pi / 180;
    if (convention.is_relative && j > 0 && model.arm_at(variable) > 0) {
      angles += recording.values.col(j - 1);
    } else {
      angles.array() -= convention.zero;
    }
    for (Eigen::Index i = 0; i < angles.size(); ++i)
      angles[i] =
          i == 0 ? in_one_turn(angles[i]) : angles[i - 1] + wrapped(angles[i] - angles[i - 1]);
  }
  return recording;
}

/// The default comes first.
std::vector<Convention> conventions_for(const Recording& recording, const RecordingOrder& order,
                                        const Model& model) {
  std::vector units{recording.unit.value_or(AngleUnit::radians)};
  if (!recording.unit) units.push_back(AngleUnit::degrees);
  std::vector<double> zeros{0, pi, pi / 2, -pi / 2};
  if (!order.zero.empty()) zeros = {Number::parse(order.zero).value()};
  // A typed system's zero need not be a rest.
  if (model.system != nullptr) zeros.resize(1);
  std::vector ways{false};
  if (!order.relative.empty()) {
    ways = {find_name("answer", order.relative, std::array<std::string_view, 2>{"no", "yes"}) == 1};
  } else if (model.angles.size() > 1 && !recording.from_joints) {
    ways.push_back(true);
  }
  std::vector<Convention> all;
  for (const AngleUnit unit : units) {
    for (const double zero : zeros) {
      for (const bool is_relative : ways) all.push_back({unit, zero, is_relative});
    }
  }
  return all;
}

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

/// From 0 where the recorded accelerations are the scene's, to about 1 where they are unrelated.
double misfit_of(const Recording& recording, const Scene& scene) {
  constexpr std::size_t moments = 96;
  const Model& model = *scene.model;
  const Values values = centre_of(scene).values;
  const double tick = natural_tick(scene);
  const double h = 1e-4 * tick;
  SteeredLanes stepper(model, Stepping{Integrator::rk4, Number(h), {}, false}.method(), 1, {});
  stepper.put_constants(0, model.constants(values).data());
  double apart = 0;
  double size = 1e-300;
  for (std::size_t k = 0; k < moments; ++k) {
    const std::size_t row = (k + 1) * recording.fitted_rows / (moments + 2);
    const LocalMotion motion = motion_at(recording, row, model, values, 0.15 * tick);
    stepper.put_state(0, motion.state.data());
    stepper.put_clock(0, h, recording.times[row]);
    stepper.run();
    for (Eigen::Index j = 0; j < motion.bends.size(); ++j) {
      const auto& speed = model.speeds[recording.variables[j]];
      if (!speed) continue;
      // Roots keep the few violent moments from deciding.
      const auto root = [](double x) { return std::copysign(std::sqrt(std::abs(x)), x); };
      const glm::dvec2 both(root(motion.bends[j]),
                            root((stepper.after(0, *speed) - motion.state[*speed]) / h));
      apart += std::pow(both.x - both.y, 2);
      size += both.x * both.x + both.y * both.y;
    }
  }
  return std::isnan(apart) ? 2 : apart / size;
}

}  // namespace

LocalMotion motion_at(const Recording& recording, std::size_t row, const Model& model,
                      const Values& values, double reach) {
  const std::vector<double>& times = recording.times;
  std::size_t first = row;
  std::size_t end = row + 1;
  for (;;) {
    const double behind = first > 0 ? times[row] - times[first - 1] : never;
    const double ahead = end < times.size() ? times[end] - times[row] : never;
    if (end - first >= 7 && std::min(behind, ahead) > reach) break;
    behind < ahead ? --first : ++end;
  }
  const double unit = times[end - 1] - times[first];
  const auto count = static_cast<Eigen::Index>(end - first);
  const Eigen::MatrixXd powers =
      Eigen::MatrixXd::NullaryExpr(count, 4, [&](Eigen::Index i, Eigen::Index power) {
        return std::pow((times[first + i] - times[row]) / unit, power);
      });
  const Eigen::MatrixXd cubics = powers.colPivHouseholderQr().solve(
      recording.values.middleRows(static_cast<Eigen::Index>(first), count));
  LocalMotion motion{start_state(model, values), 2 * cubics.row(2) / (unit * unit)};
  for (Eigen::Index j = 0; j < cubics.cols(); ++j) {
    motion.state[recording.variables[j]] = cubics(0, j);
    if (const auto& speed = model.speeds[recording.variables[j]])
      motion.state[*speed] = cubics(1, j) / unit;
  }
  return motion;
}

void calibrate(Recording& recording, const RecordingOrder& order, Scene& guess,
               std::span<const std::size_t> free) {
  const Model& model = *guess.model;
  if (model.angles.empty()) return;
  struct Candidate {
    Convention convention;
    double factor;
    double misfit;
  };
  std::vector<Candidate> candidates;
  for (const Convention convention : conventions_for(recording, order, model)) {
    const Recording tried = converted(recording, model, convention);
    Candidate& best = candidates.emplace_back(Candidate{convention, 1, never});
    for (const double factor : {1.0, 0.5, 0.25, 0.125, 0.0625, 2.0, 4.0}) {
      stop_if_asked();
      // What the user gave, and what is usual, stand unless something else is clearly better.
      const double misfit = (misfit_of(tried, scaled_by(guess, free, factor)) + 0.01) *
                            (factor == 1 ? 1 : 1.2) * (candidates.size() == 1 ? 1 : 1.2);
      if (misfit < best.misfit) best = {convention, factor, misfit};
    }
  }
  const Candidate first = candidates.front();
  std::ranges::stable_sort(candidates, {}, &Candidate::misfit);
  const auto [convention, factor, misfit] = candidates.front();
  recording = converted(std::move(recording), model, convention);
  const std::string reading =
      recording.from_joints
          ? fmt::format("down is {:.0f}° from the way that y falls", convention.zero * 180 / pi)
          : fmt::format("the angles are in {}, {} and read {:.0f}° hanging down",
                        angle_unit_names[convention.unit],
                        convention.is_relative ? "are each from the arm above,"
                                               : "are all from one direction,",
                        convention.zero * 180 / pi);
  if (candidates.size() > 1 && (misfit != first.misfit || candidates[1].misfit < 1.15 * misfit)) {
    recording.doubts.push_back(
        fmt::format("the file does not say so, but it seems that {}. If not, give the angle unit, "
                    "the zero, or whether angles are relative.",
                    reading));
  } else {
    recording.readings.push_back(fmt::format("It is taken that {}.", reading));
  }
  if (factor == 1) return;
  guess = scaled_by(guess, free, factor);
  recording.readings.push_back(
      fmt::format("The fit starts from {:g} times the guessed lengths.", factor));
}

}  // namespace swingmap
