#include "core/compute/instruments/section.hpp"

#include <atomic>
#include <deque>

#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"
#include "core/physics/integrators/events.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

constexpr std::size_t lanes_a_worker = 16;

/// One start, on its way.
struct Walk {
  const SectionStart* start = nullptr;
  SectionTrail* trail = nullptr;
  Constants constants;
  StepControl control;
  double end = 0;          ///< Of the step that its lane is set to take.
  bool stands = false;     ///< The attempt that has just been made.
  double next_sample = 0;  ///< In periods.
  /// How far past the crossing it is, and the rate of that. The rate is NaN until the first
  /// attempt.
  Moving<double> level{0, blown_up};
  Moving<double> reached = {};  ///< The same at the end of the attempt.

  /// While a crossing is being placed: the step that holds it, and where in that it may lie.
  struct Held {
    State state;
    Moving<double> level;
    Bracket<double> bracket;
    double share;
    int rounds = 0;
  };
  std::optional<Held> held;
};

/// Some lanes, each of which takes the next start when its own is done. Workers share no cache
/// line.
class alignas(128) SectionWorker {
 public:
  SectionWorker(const SectionQuestion& question, std::size_t lanes)
      : question_(question),
        model_(*question.model),
        stepper_(model_, question.stepping, lanes,
                 {false, question.crossing ? question.crossing->variable : 0}),
        walks_(lanes),
        state_(model_.state_size) {}

  /// Makes so many attempts in each lane, and says whether any was busy.
  bool work(int attempts,
            const std::function<std::optional<std::pair<const SectionStart*, SectionTrail*>>()>&
                next_start) {
    for (int attempt = 0; attempt < attempts; ++attempt) {
      bool is_busy = false;
      for (std::size_t lane = 0; lane < walks_.size(); ++lane) {
        while (walks_[lane].start == nullptr && !is_drained_) {
          const auto next = next_start();
          is_drained_ = !next;
          if (next) begin(lane, *next->first, *next->second);
        }
        is_busy = is_busy || walks_[lane].start != nullptr;
      }
      if (!is_busy) return false;
      stepper_.run();
      // By themselves, the lanes' slow roots overlap in the processor.
      for (std::size_t lane = 0; lane < walks_.size(); ++lane) {
        if (walks_[lane].start != nullptr) judge(lane);
      }
      for (std::size_t lane = 0; lane < walks_.size(); ++lane) {
        if (walks_[lane].start != nullptr) heed(lane);
      }
    }
    return true;
  }

  /// In starts: the work that its lanes have yet to do.
  [[nodiscard]] double unfinished() const {
    double sum = 0;
    for (const Walk& walk : walks_)
      sum += walk.start == nullptr
                 ? 0
                 : (question_.to - walk.control.time) / (question_.to - walk.start->time + 1e-300);
    return sum;
  }

 private:
  [[nodiscard]] double shortest_way(double level) const {
    return crosses_angle() ? wrapped(level) : level;
  }
  [[nodiscard]] bool crosses_angle() const {
    return !question_.crossing->formula &&
           model_.variables[question_.crossing->variable].is_angle();
  }

  /// Of the crossing's formula, at state_.
  [[nodiscard]] Moving<double> formula_at(const Walk& walk, double time) const {
    const Crossing& crossing = *question_.crossing;
    const auto [value, rate] = crossing.formula->at(walk.start->values, state_, time);
    return {crossing.way * value, crossing.way * rate};
  }

  void set_clock(std::size_t lane, double h) {
    stepper_.put_clock(lane, h, walks_[lane].control.time);
    walks_[lane].end = walks_[lane].control.time + h;
  }

  void begin(std::size_t lane, const SectionStart& start, SectionTrail& trail) {
    Walk& walk = walks_[lane] = {&start, &trail, model_.constants(start.values),
                                 control_for(question_.stepping, start.time)};
    if (!can_exist(walk.constants)) {
      walk.start = nullptr;
      return;
    }
    if (const auto& crossing = question_.crossing) {
      // A longer step might pass over a crossing and back.
      if (!question_.stepping.integrator->is_implicit) walk.control.longest = 8 * walk.control.tick;
      std::copy_n(start.values.begin(), state_.size(), state_.begin());
      walk.level.value =
          crossing->formula
              ? formula_at(walk, start.time).value
              : crossing->way * shortest_way(start.values[crossing->variable] - crossing->value);
    } else {
      walk.next_sample = std::max(std::floor(start.time / start.period + 1e-9) + 1,
                                  std::ceil(question_.from / start.period - 1e-9));
    }
    stepper_.put_state(lane, start.values.data());
    stepper_.put_constants(lane, walk.constants.data());
    // A step of no length finds the rate.
    set_clock(lane, walk.control.aim_at(start.time));
  }

  [[nodiscard]] double next_stop(const Walk& walk) const {
    const double sample = question_.crossing ? never : walk.next_sample * walk.start->period;
    return sample <= question_.to * (1 + 1e-12) ? sample : question_.to;
  }

  void go_on(std::size_t lane) {
    Walk& walk = walks_[lane];
    const bool is_done = walk.control.time >= question_.to ||
                         walk.trail->points.size() / (1 + state_.size()) >= question_.most_points;
    if (!is_done) return set_clock(lane, walk.control.aim_at(next_stop(walk)));
    for (std::size_t i = 0; i < state_.size(); ++i)
      walk.trail->last.push_back(stepper_.before(lane, i));
    walk.start = nullptr;
  }

  void keep_point(Walk& walk, double time) {
    for (const std::size_t i : model_.angles) state_[i] = in_one_turn(state_[i]);
    walk.trail->points.push_back(time);
    walk.trail->points.insert(walk.trail->points.end(), state_.begin(), state_.end());
  }

  /// Whether the step may hide two crossings, or an angle may have gone right round.
  [[nodiscard]] bool is_doubted(const Walk& walk) const {
    const auto& [before, after] = std::tie(walk.level, walk.reached);
    if (walk.control.tried <= 1e-6 * walk.control.tick) return false;
    if (std::abs(after.value - before.value) > 2 && crosses_angle()) return true;
    const double way = before.value < 0 ? 1 : -1;
    return way * before.rate > 0 && way * after.rate < 0 &&
           hidden_rise<double>({way * before.value, way * before.rate},
                               {way * after.value, way * after.rate}, walk.control.tried) > 0;
  }

  void judge(std::size_t lane) {
    Walk& walk = walks_[lane];
    if (const auto& crossing = question_.crossing; crossing && crossing->formula) {
      for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = stepper_.after(lane, i);
      walk.reached = formula_at(walk, walk.end);
    } else if (crossing) {
      const std::size_t i = crossing->variable;
      walk.reached = {
          walk.level.value + crossing->way * (stepper_.after(lane, i) - stepper_.before(lane, i)),
          crossing->way * stepper_.rate(lane)};
    }
    if (!walk.held)
      walk.stands =
          walk.control.judge(stepper_.error(lane), question_.crossing && is_doubted(walk));
  }

  void heed(std::size_t lane) {
    Walk& walk = walks_[lane];
    for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = stepper_.after(lane, i);
    if (walk.held) return place_crossing(lane);
    ++walk.trail->attempts;
    if (walk.control.attempts_left < 0 ||
        (walk.stands && !is_within_limits(question_.stepping.units, state_))) {
      walk.start = nullptr;
      return;
    }
    if (!walk.stands) return go_on(lane);
    const double way = walk.level.value < 0 ? 1 : -1;
    const bool counts = way > 0 || (walk.level.value > 0 && question_.crossing->slice_speed);
    if (!counts || way * walk.reached.value < 0 || walk.control.end < question_.from)
      return move_on(lane);
    const double scale = 1 / (walk.reached.value - walk.level.value);
    const double share = rising_root(
        [&](double s) {
          return scale * cubic_between(walk.level, walk.reached, walk.control.tried, s);
        },
        1e-9);
    walk.held = {state_, walk.reached, {way * walk.level.value, way * walk.reached.value}, share};
    set_clock(lane, share * walk.control.tried);
  }

  void move_on(std::size_t lane) {
    Walk& walk = walks_[lane];
    walk.control.time = walk.control.end;
    stepper_.put_state(lane, state_.data());
    if (question_.crossing && question_.crossing->formula) {
      for (const std::size_t i : model_.angles) state_[i] = in_one_turn(state_[i]);
      walk.level = formula_at(walk, walk.control.time);
    } else if (question_.crossing) {
      walk.level = {shortest_way(walk.reached.value), walk.reached.rate};
    } else if (walk.control.time == walk.next_sample * walk.start->period) {
      keep_point(walk, walk.control.time);
      ++walk.next_sample;
    }
    go_on(lane);
  }

  /// With the rate known, Newton's method beats false position, so long as it stays in the bracket.
  void place_crossing(std::size_t lane) {
    Walk& walk = walks_[lane];
    Walk::Held& held = *walk.held;
    const auto [level, rate] = walk.reached;
    held.bracket.narrow(held.share, walk.level.value < 0 ? level : -level);
    const double move = level == 0 ? 0 : -level / rate / walk.control.tried;
    if (!(std::abs(move) <= 1e-11) && ++held.rounds < 50) {
      held.share += move;
      if (!(held.share > held.bracket.low && held.share < held.bracket.high))
        held.share = held.bracket.guess();
      return set_clock(lane, held.share * walk.control.tried);
    }
    const Crossing& crossing = *question_.crossing;
    const double time = walk.control.time + held.share * walk.control.tried;
    if (!crossing.formula) state_[crossing.variable] = crossing.value;
    const bool counts = !crossing.slice_speed ||
                        has_larger_speed(model_, walk.constants, state_, *crossing.slice_speed);
    if (counts && time >= question_.from) keep_point(walk, time);
    state_ = held.state;
    walk.reached = held.level;
    walk.held.reset();
    move_on(lane);
  }

  const SectionQuestion& question_;
  const Model& model_;
  BatchStepper stepper_;
  std::vector<Walk> walks_;
  State state_;
  bool is_drained_ = false;
};

}  // namespace

std::vector<SectionTrail> take_section(const SectionQuestion& question,
                                       std::span<const SectionStart> starts,
                                       const Progress& progress) {
  std::vector<SectionTrail> trails(starts.size());
  if (starts.empty()) return trails;
  const auto threads = std::min(static_cast<std::size_t>(thread_count()), (starts.size() + 3) / 4);
  std::deque<SectionWorker> workers;
  while (workers.size() < threads)
    workers.emplace_back(question,
                         std::min(lanes_a_worker, (starts.size() + threads - 1) / threads));
  std::atomic<std::size_t> taken = 0;
  const auto next_start = [&]() -> std::optional<std::pair<const SectionStart*, SectionTrail*>> {
    const std::size_t i = taken++;
    return i < starts.size() ? std::optional(std::pair(&starts[i], &trails[i])) : std::nullopt;
  };
  const int attempts = question.model->is_large() ? 200 : 10'000;
  for (std::atomic<bool> is_busy = true; is_busy.exchange(false);) {
    for_each_index(workers.size(), 1, [&](std::size_t i) {
      if (workers[i].work(attempts, next_start)) is_busy = true;
    });
    auto done = static_cast<double>(std::min<std::size_t>(taken, starts.size()));
    for (const SectionWorker& worker : workers) done -= worker.unfinished();
    stop_if_asked();
    progress(std::clamp(done / static_cast<double>(starts.size()), 0.0, 1.0));
  }
  return trails;
}

}  // namespace swingmap
