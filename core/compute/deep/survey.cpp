#include "core/compute/deep/survey.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

struct Rung {
  int degree;
  double tolerance;  ///< As a share of the spread. Errors carry over from rung to rung.
};

/// The last rung is a second attempt, from the start and with twice the bits. It serves where the
/// linear part of the map stays small while a curved part grows, as at the eye of a set of rings.
constexpr std::array<Rung, 4> rungs{
    {{1, 1e-14}, {2, 3e-13}, {4, 1e-11}, {Patch::most_degree, 1e-11}}};
constexpr std::size_t last_resort = rungs.size() - 1;

/// Past this error in a state, doubles would do as well as the chart.
constexpr double largest_error = 1e-14;
/// With less spread than this at the hand-over, rounding could show in the smallest cells.
constexpr double least_spread = 1e-6;
constexpr double usual_final_spread = 1e-3;
/// A mark this far from zero has the same sign in doubles.
constexpr double clear_mark = 1e-9;

constexpr mpfr_prec_t check_extra_bits = 32;

/// Neighbours may rescale their tangents a step apart.
void match_rescaling(std::vector<ExactRun>& runs, std::size_t state_size) {
  for (ExactRun& run : runs) {
    Big& rescalings = run.record[2 * state_size];
    const Big& middles = runs.front().record[2 * state_size];
    const double extra = (rescalings - middles).to_double();
    for (std::size_t i = state_size; extra != 0 && i < 2 * state_size; ++i) {
      run.record[i] = run.record[i] * big(std::pow(tangent_rescale, extra));
    }
    rescalings = middles;
  }
}

/// Neighbours may pass the top a step apart. A chart counts each cell's turns from the middle's.
void match_turns(std::vector<ExactRun>& runs, std::size_t state_size) {
  for (ExactRun& run : runs) {
    for (std::size_t i = state_size; i < run.record.size(); ++i)
      run.record[i] = runs.front().record[i];
  }
}

}  // namespace

Survey::Survey(Plan plan) : plan_(std::move(plan)), dt_(big(plan_.dt)) { start(); }

void Survey::start() {
  chart_ = {};
  for (int axis = 0; axis < 2; ++axis) {
    const Big middle = plan_.tile().at({0, 0}).at(axis);
    const Big half_turn = Big::pi(big_bits);
    chart_.tops[axis] = ((2 * floor(middle / half_turn / 2) + 1) * half_turn - middle).to_double();
  }
  runs_.clear();
  for (const glm::dvec2 node : Patch::nodes(rungs.at(rung_).degree)) {
    runs_.emplace_back(plan_, plan_.tile().at(node));
  }
  for (const glm::dvec2 check : Patch::check_points)
    runs_.emplace_back(plan_, plan_.tile().at(check));
}

double Survey::spread() const { return chart_.sheets.empty() ? 0 : chart_.sheets.back().spread; }

double Survey::share() const {
  const double first = std::log(std::max(plan_.tile().reach.x, plan_.tile().reach.y));
  const double share = (std::log(spread()) - first) / (std::log(usual_final_spread) - first);
  return chart_.is_final ? 1 : (share > 0 ? std::min(share, 1.0) : 0);
}

mpfr_prec_t Survey::bits() const {
  const Tile& tile = plan_.tile();
  // Each doubling of the tile leaves one bit less that could matter.
  const int doublings = std::ilogb(std::max(1.0, spread() / std::max(tile.reach.x, tile.reach.y)));
  return std::clamp<mpfr_prec_t>(rung_ == last_resort ? 2 * tile.bits() : tile.bits() - doublings,
                                 64, big_bits - check_extra_bits);
}

Survey::Fit Survey::fit(const Sampler& sample, std::size_t count, bool is_record) const {
  const auto offset = [&](std::size_t run, std::size_t i) {
    const Big gap = sample(run)[i] - sample(0)[i];
    return (is_record && is_angle_in_record(plan_.kernel, i) ? wrapped(gap) : gap).to_double();
  };
  const std::size_t nodes = runs_.size() - Patch::check_points.size();
  std::vector<double> middle;
  std::vector<double> offsets;
  for (std::size_t i = 0; i < count; ++i) middle.push_back(sample(0)[i].to_double());
  for (std::size_t i = 0; i < nodes * count; ++i) offsets.push_back(offset(i / count, i % count));

  Fit result{Patch(rungs.at(rung_).degree, std::move(middle), std::move(offsets)),
             std::vector<double>(count)};
  std::vector<double> fitted(count);
  for (std::size_t check = 0; check < Patch::check_points.size(); ++check) {
    result.patch.offsets_at(Patch::check_points.at(check), fitted.data());
    for (std::size_t i = 0; i < count; ++i) {
      result.errors[i] = worst(result.errors[i], std::abs(fitted[i] - offset(nodes + check, i)));
    }
  }
  return result;
}

void Survey::extend() {
  const Kernel& kernel = plan_.kernel;
  std::vector<ExactRun> ahead = runs_;
  std::vector<std::vector<Big>> logs(ahead.size());
  for_each_index(ahead.size(), 1, [&](std::size_t i) {
    const bool is_check = i + Patch::check_points.size() >= ahead.size();
    ahead[i].advance(dt_, steps_a_leg, bits() + (is_check ? check_extra_bits : 0), logs[i]);
  });
  if (kernel.map->has(Part::tangent)) match_rescaling(ahead, kernel.model->state_size);
  if (kernel.map->has(Part::turns)) match_turns(ahead, kernel.model->state_size);

  Fit end = fit([&](std::size_t i) { return ahead[i].record.data(); }, kernel.record_size(), true);
  double reached = spread();
  double error = 0;
  for (std::size_t i = 0; i < states_in_record(kernel); ++i) {
    reached = worst(reached, end.patch.reach(i) / 4);
    error = worst(error, end.errors[i]);
  }
  if (!(error <= rungs.at(rung_).tolerance * reached && error <= largest_error)) {
    return rung_ + 1 < last_resort ? raise_degree() : give_up();
  }

  const std::int64_t last = chart_.last_step() + steps_a_leg;
  chart_.is_final = kernel.map->has_event() && add_cuts(logs, reached);
  if (!chart_.is_final && chart_.last_step() < last) {
    chart_.sheets.push_back({last, std::move(end.patch), reached});
  }
  runs_ = std::move(ahead);
}

bool Survey::add_cuts(const std::vector<std::vector<Big>>& logs, double spread) {
  constexpr std::size_t each = ExactRun::marks_an_arm;
  const std::size_t size = plan_.kernel.record_size();
  const std::size_t marks = logs.front().size() / steps_a_leg - size;
  const std::int64_t first = chart_.last_step();
  const auto record_after = [&](std::size_t steps) {
    const auto sample = [&](std::size_t i) {
      return steps == 0 ? runs_[i].record.data() : &logs[i][steps * (marks + size) - size];
    };
    return fit(sample, size, true).patch;
  };
  // The spread is measured at the ends of legs, and may be several times more between them.
  const double margin = clear_mark + 32 * spread;

  for (std::size_t step = 0; step < steps_a_leg; ++step) {
    std::vector<std::size_t> close;  // Places in the logs of the marks of arms that matter.
    for (std::size_t i = step * (marks + size); i < step * (marks + size) + marks; i += each) {
      const auto [low, high] = std::minmax(
          {logs[0][i].to_double(), logs[0][i + 1].to_double(), logs[0][i + 2].to_double()});
      // A condition may hold from the start.
      const bool may_hold = first == 0 && step == 0 && plan_.kernel.map->may_come_at_once;
      if ((low < margin || may_hold) && high > -margin)
        close.insert(close.end(), {i, i + 1, i + 2});
    }
    if (close.empty()) continue;
    std::vector<Big> picked;
    const auto fit_marks = [&] {
      picked.clear();
      for (const std::vector<Big>& log : logs) {
        for (const std::size_t i : close) picked.push_back(log[i]);
      }
      return fit([&](std::size_t i) { return &picked[i * close.size()]; }, close.size(), false);
    };
    // The turning point of an arm that hardly moves is no polynomial; the step's end stands in.
    const std::vector<double> errors = fit_marks().errors;
    for (std::size_t i = 1; i < close.size(); i += each) {
      if (!(errors[i] <= 1e-8 * spread)) ++close[i];
    }
    const Patch patch = fit_marks().patch;
    const std::int64_t before = first + static_cast<std::int64_t>(step);
    chart_.cuts.push_back({before, patch, record_after(step)});
    chart_.sheets.push_back({before + 1, record_after(step + 1), spread});

    const auto side = [&](std::size_t i) {
      return std::abs(patch.middle()[i]) > patch.reach(i) ? std::copysign(1.0, patch.middle()[i])
                                                          : 0;
    };
    for (std::size_t i = 0; i < close.size(); i += each) {
      if (side(i) * side(i + 1) < 0 || side(i) * side(i + 2) < 0) return true;
    }
  }
  return false;
}

void Survey::raise_degree() {
  ++rung_;
  if (chart_.sheets.empty()) return start();
  std::vector<ExactRun> raised;
  std::vector<double> offsets(plan_.kernel.record_size());
  for (const glm::dvec2 node : Patch::nodes(rungs.at(rung_).degree)) {
    ExactRun& run = raised.emplace_back(plan_, plan_.tile().at(node));
    chart_.sheets.back().record.offsets_at(node, offsets.data());
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      run.record[i] = runs_.front().record[i] + big(offsets[i]);
    }
  }
  raised.insert(raised.end(), runs_.end() - Patch::check_points.size(), runs_.end());
  runs_ = std::move(raised);
}

void Survey::give_up() {
  const bool too_soon = spread() < least_spread;
  if (too_soon && rung_ < last_resort) {
    rung_ = last_resort;
    return start();
  }
  chart_.is_final = true;
  chart_.is_doubtful = too_soon;
  runs_.clear();
}

}  // namespace swingmap
