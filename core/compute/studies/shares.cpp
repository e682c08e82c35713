#include "core/compute/studies/shares.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <random>

#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/instruments/batch_stepper.hpp"
#include "core/compute/runs/runner.hpp"
#include "core/plan/stepping/choice.hpp"
#include "core/plan/stepping/examiner.hpp"

namespace swingmap {
namespace {

constexpr int fine_side = 1 << 16;
/// Pairs lie from 2⁻⁶ to 2⁻¹⁴ of the view apart.
constexpr int widest_pair = fine_side >> 6;
constexpr int narrowest_pair = fine_side >> 14;

Sampled share_among(double count, double all) {
  // The 1 and 2 keep a share of 0 or 1 from claiming to be exact.
  const double likely = (count + 1) / (all + 2);
  return {count / all, std::sqrt(likely * (1 - likely) / all)};
}

/// The scene's view with so many cells that any start can be had, in double precision.
Plan finely_divided(Scene scene) {
  if (is_coupled(scene) || scene.volume || Plan(scene).is_deep())
    throw InputError(
        "shares are taken of a flat map of separate pendulums that is not a deep zoom. Widen the "
        "view, or leave out the volume or coupling.");
  scene.precision = Precision::full;
  scene.supersample = 1;
  return resampled(Plan(std::move(scene)), {fine_side, fine_side});
}

std::vector<Cell> random_cells(const Plan& plan, std::size_t count) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): a share is to be the same each time
  std::vector<Cell> cells;
  for (std::size_t tries = 0; cells.size() < count && tries < 200 * count; ++tries) {
    const Cell cell{static_cast<int>(random() % fine_side), static_cast<int>(random() % fine_side)};
    if (can_exist(plan.constants_at(cell))) cells.push_back(cell);
  }
  if (cells.empty())
    throw InputError("no pendulum exists in this view. Move it, or raise the energy.");
  return cells;
}

/// With `states`, those are run in place of the cells' own starts.
std::vector<double> values_of(const Plan& plan, std::vector<Cell> cells, const Progress& progress,
                              std::span<const State> states = {}) {
  CpuEngine engine;
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start(std::move(cells));
  for (std::size_t i = 0; i < states.size(); ++i)
    std::ranges::copy(states[i], &batch.records[i * plan.kernel.record_size()]);
  const Moment moment = moment_at(plan.scene.time.value(), plan.dt.value());
  runner.advance(batch, moment.steps, progress);
  std::vector<double> values;
  runner.read(batch, moment, values);
  return values;
}

Plan exponent_plan(Scene scene) {
  scene.map = &maps::lyapunov;
  if (!(scene.time.value() > scene.skip.value()))
    throw InputError("the time must be later than what is skipped. Lengthen it.");
  // An exponent needs less care than a trajectory, but a long run must keep its energy.
  if (scene.integrator == nullptr && !scene.dt)
    scene.tolerance = scene.tolerance.value_or(Number(1e-7));
  return finely_divided(std::move(scene));
}

ChaoticShare chaos_among(const Scene& scene, const std::vector<double>& exponents) {
  // In regular motion a nudge grows in step with time. This is 400,000 times more.
  constexpr double telling_growth = 13;
  const double time = scene.time.value() - scene.skip.value();
  const double threshold = (std::log(1 + time / natural_tick(scene)) + telling_growth) / time;
  double chaotic = 0;
  double lost = 0;
  for (const double exponent : exponents) {
    // A linear system has no chaos, and grows with its nudge.
    const bool runs_away = std::isnan(exponent) || (scene.model->is_linear && exponent > threshold);
    lost += runs_away ? 1 : 0;
    chaotic += !runs_away && exponent > threshold ? 1 : 0;
  }
  if (lost > 0 && !scene.model->may_run_away() && lost == static_cast<double>(exponents.size()))
    throw InputError("every start blew up, so there is no share. Leave out the step.");
  const auto all = static_cast<double>(exponents.size());
  return {share_among(chaotic, all), share_among(lost, all), exponents.size(), threshold};
}

/// A state of this energy at random angles, with its speeds in a random direction, and the measure
/// that it stands for. That is 0 if there is none, and NaN if the kinetic energy is not a quadratic
/// form.
std::pair<State, double> weighted_state(const Model& model, const Constants& constants,
                                        double energy, std::mt19937& random) {
  const auto share = [&] { return (static_cast<double>(random()) + 0.5) * 0x1p-32; };
  const auto n = static_cast<Eigen::Index>(model.angles.size());
  State state(model.state_size);
  for (const std::size_t i : model.angles) state[i] = two_pi * (share() - 0.5);
  const auto energy_at = [&](const Eigen::VectorXd& speeds) {
    for (Eigen::Index i = 0; i < n; ++i) state[2 * i + 1] = speeds[i];
    return model.energy(constants, state.data());
  };
  const double kinetic = energy - energy_at(Eigen::VectorXd::Zero(n));
  if (!(kinetic > 0)) return {state, 0};
  const Eigen::MatrixXd unit = Eigen::MatrixXd::Identity(n, n);
  const Eigen::MatrixXd mass =
      Eigen::MatrixXd::NullaryExpr(n, n, [&](Eigen::Index i, Eigen::Index j) {
        return (energy_at(unit.col(i) + unit.col(j)) - energy_at(unit.col(i) - unit.col(j))) / 2;
      });
  Eigen::VectorXd direction(n);
  for (double& part : direction) {
    const double size = std::sqrt(-portable::log(share()));
    part = size * portable::cos(two_pi * share());
  }
  const Eigen::LLT<Eigen::MatrixXd> root(mass);
  const double found =
      energy_at(root.matrixU().solve(std::sqrt(2 * kinetic) * direction.normalized()));
  if (!(std::abs(found - energy) <= 1e-9 * (kinetic + std::abs(energy)))) return {state, blown_up};
  return {state, root.matrixLLT().diagonal().prod() * std::sqrt(std::pow(kinetic, n - 2))};
}

/// By weighted least squares, on logarithms.
std::optional<Sampled> power_of(const std::vector<std::pair<double, Sampled>>& uncertain) {
  Eigen::Matrix2d sums = Eigen::Matrix2d::Zero();
  Eigen::Vector2d moments = Eigen::Vector2d::Zero();
  int scales = 0;
  for (const auto& [distance, share] : uncertain) {
    if (!(share.value > 3 * share.error)) continue;
    const Eigen::Vector2d row(std::log(distance), 1);
    const double weight = std::pow(share.value / share.error, 2);
    sums += weight * row * row.transpose();
    moments += weight * row * std::log(share.value);
    ++scales;
  }
  if (scales < 3) return std::nullopt;
  return Sampled{(sums.inverse() * moments)[0], std::sqrt(sums.inverse()(0, 0))};
}

/// See Boundary.
std::vector<double> outcomes_of(const Plan& plan, const std::vector<Cell>& cells,
                                const Progress& progress) {
  const std::vector<double> values = values_of(plan, cells, progress);
  const Map& map = *plan.kernel.map;
  std::vector<double> outcomes;
  for (std::size_t i = plan.channels() - 1; i < values.size(); i += plan.channels()) {
    const bool is_a_time = map.has_event() && !map.has_exits() && std::isfinite(values[i]);
    outcomes.push_back(std::isnan(values[i]) ? -1 : (is_a_time ? 0 : values[i]));
  }
  return outcomes;
}

Sampled mean_among(const std::vector<double>& values) {
  if (values.empty()) return {};
  const auto all = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
  return {all.mean(),
          std::sqrt((all - all.mean()).square().sum()) / static_cast<double>(values.size())};
}

/// From 5 × 5 starts in each of so many random boxes.
void find_entropies(const Plan& plan, std::size_t boxes, Boundary& boundary,
                    const Progress& progress) {
  constexpr Size grid{5, 5};
  constexpr int side = fine_side / entropy_boxes;
  std::vector<Cell> cells;
  for (const Cell within : random_cells(plan, boxes)) {
    for (const Cell part : cells_of(grid)) {
      cells.push_back(
          {within.column / side * side + (2 * part.column + 1) * side / (2 * grid.columns),
           within.row / side * side + (2 * part.row + 1) * side / (2 * grid.rows)});
    }
  }
  const std::vector<double> outcomes = outcomes_of(plan, cells, progress);
  std::vector<double> entropies;
  for (std::size_t first = 0; first < cells.size(); first += grid.count()) {
    std::map<double, double> counts;
    double all = 0;
    for (std::size_t i = first; i < first + grid.count(); ++i) {
      if (!can_exist(plan.constants_at(cells[i])) ||
          (outcomes[i] == never && !plan.kernel.map->has_event()))
        continue;
      ++counts[outcomes[i]];
      ++all;
    }
    double& entropy = entropies.emplace_back(0);
    for (const auto& [outcome, count] : counts) entropy -= count / all * std::log(count / all);
  }
  boundary.entropy = mean_among(entropies);
  std::erase(entropies, 0.0);
  boundary.entropy_on_boundary = mean_among(entropies);
}

}  // namespace

ChaoticShare chaos_in_view(const Scene& scene, std::size_t samples, const Progress& progress) {
  const Plan plan = exponent_plan(scene);
  return chaos_among(scene, values_of(plan, random_cells(plan, samples), progress));
}

std::optional<ChaoticShare> chaos_on_energy_surface(const Scene& scene, std::size_t samples,
                                                    const Progress& progress) {
  constexpr std::size_t candidates_a_sample = 100;
  const Model& model = *scene.model;
  const Centre centre = centre_of(scene);
  const Constants constants = model.constants(centre.values);
  const bool has_fixed_arms = 2 * model.angles.size() == model.state_size &&
                              !model.is_parameter(std::max(centre.axes[0], centre.axes[1]));
  if (!scene.energy || !has_fixed_arms || model.is_lossy(constants)) return std::nullopt;
  std::mt19937 random(2);  // NOLINT(cert-msc51-cpp): a share is to be the same each time
  // Each sample is one of its own candidates, chosen by weight.
  std::vector<State> states;
  for (std::size_t tries = 0; states.size() < samples; stop_if_asked()) {
    State chosen;
    double total = 0;
    for (std::size_t count = 0; count < candidates_a_sample;) {
      const auto [state, weight] = weighted_state(model, constants, scene.energy->value(), random);
      if (std::isnan(weight) || ++tries > 200 * candidates_a_sample * samples) return std::nullopt;
      if (weight == 0) continue;
      ++count;
      total += weight;
      if (static_cast<double>(random()) * 0x1p-32 * total < weight) chosen = state;
    }
    states.push_back(chosen);
  }
  const Plan plan = exponent_plan(scene);
  return chaos_among(scene, values_of(plan, std::vector(samples, random_cells(plan, 1).front()),
                                      progress, states));
}

Scene run_until_settled(Scene scene) {
  constexpr std::size_t trial_starts = 128;
  const Map& map = *scene.map;
  const double own = scene.time == usual_time(scene) ? 0 : scene.time.value() - scene.skip.value();
  if (map.has_outcomes && map.has_event() && own != 0) return scene;
  double length = round_step(2 * (map.has_outcomes ? 200 : 2000) * natural_tick(scene)).value();
  if (instrument_stepping(scene, stiff_slowness * length).integrator->is_implicit)
    length *= stiff_slowness;
  length = std::max(length, own);
  const Centre centre = centre_of(scene);
  const bool skips = !map.has_outcomes && scene.skip.value() == 0 &&
                     scene.model->is_lossy(scene.model->constants(centre.values));
  const auto lasting = [&](double seconds) {
    Scene longer = scene;
    if (skips) longer.skip = Number(seconds / 4);
    longer.time = Number(longer.skip.value() + seconds);
    return longer;
  };
  if (map.has_labels()) {
    for (int round = 0; round < 8; ++round, length *= 2) {
      const Plan plan = finely_divided(lasting(length));
      if (std::ranges::count(values_of(plan, random_cells(plan, trial_starts), ignore_progress),
                             never) <= 1)
        break;
    }
  } else if (!map.has_outcomes) {
    const auto share_after = [&](double seconds) {
      return chaos_in_view(lasting(seconds), trial_starts, ignore_progress).share.value;
    };
    double share = share_after(length);
    // The shares of a thousand starts have errors of about this much.
    for (int round = 0; round < 3; ++round, length *= 2) {
      const double before = std::exchange(share, share_after(2 * length));
      if (std::abs(share - before) < 0.016) break;
    }
  }
  return lasting(length);
}

Boundary boundary_of(const Scene& scene, std::size_t samples, const Progress& progress) {
  const Plan plan = finely_divided(scene);
  const bool has_event = scene.map->has_event();
  const auto scales =
      static_cast<std::size_t>(std::bit_width(unsigned{widest_pair / narrowest_pair}));
  // Each scale has pairs of its own, so that their errors are independent.
  const std::vector<Cell> firsts = random_cells(plan, samples * scales);
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    const int apart = widest_pair >> i % scales;
    cells.insert(cells.end(),
                 {firsts[i],
                  {firsts[i].column + (firsts[i].column + apart < fine_side ? apart : -apart),
                   firsts[i].row}});
  }
  const std::vector<double> outcomes = outcomes_of(plan, cells, stage_of(progress, 0, 0.7));
  std::map<double, double> counts;
  std::vector<glm::dvec2> pairs(scales, glm::dvec2(0));  // Those that differ, and all.
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    const double one = outcomes[2 * i];
    const double other = outcomes[2 * i + 1];
    ++counts[one];
    // One that has not settled has no outcome yet, and nor has one that its step has lost.
    if ((has_event || std::isfinite(one + other)) &&
        (scene.model->may_run_away() || std::min(one, other) >= 0))
      pairs[i % scales] += glm::dvec2(one != other ? 1 : 0, 1);
  }
  Boundary boundary;
  for (const auto& [outcome, count] : counts)
    boundary.shares[outcome] = share_among(count, static_cast<double>(firsts.size()));
  for (std::size_t scale = 0; scale < scales; ++scale) {
    if (pairs[scale].y > 0)
      boundary.uncertain.emplace_back(plan.view.cell.x * (widest_pair >> scale),
                                      share_among(pairs[scale].x, pairs[scale].y));
  }
  boundary.exponent = power_of(boundary.uncertain);
  find_entropies(plan, std::max<std::size_t>(samples / 4, 8), boundary, stage_of(progress, 0.7, 1));
  return boundary;
}

}  // namespace swingmap
