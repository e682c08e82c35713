#include "core/compute/instruments/section.hpp"

#include <atomic>
#include <deque>

#include "core/base/parallel.hpp"
#include "core/base/roots.hpp"
#include "core/compute/records/records.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

constexpr std::size_t lanes_a_worker = 16;
/// In the stepping's dt. A longer step might pass over a crossing and back.
constexpr double longest_attempt = 8;

/// One start, on its way.
struct Walk {
  const SectionStart* start = nullptr;
  SectionTrail* trail = nullptr;
  Constants constants;
  double time = 0;
  double h = 0;       ///< Of the next step.
  double tried = 0;   ///< The length of the attempt under way.
  double error = 0;   ///< That attempt's, in tolerances.
  double growth = 1;  ///< What that allows of the next.
  double attempts_left = adaptive::most_saved_attempts;
  double next_sample = 0;  ///< In periods.
  /// How far past the crossing it is, and the rate of that. The rate is NaN until the first
  /// attempt.
  double level = 0;
  double rate = blown_up;

  /// While a crossing is being placed: the step that holds it, and where in that it may lie.
  struct Held {
    State state;
    double length;
    double level;
    double rate;
    double low;
    double high;
    int rounds = 0;
  };
  std::optional<Held> held;
};

/// The cubic through a step's two levels and rates, at a share of it.
double level_between(const Walk& walk, double level, double rate, double s) {
  const double rise = level - walk.level;
  const double first = walk.tried * walk.rate;
  const double last = walk.tried * rate;
  return walk.level +
         s * (first + s * (3 * rise - 2 * first - last + s * (first + last - 2 * rise)));
}

/// Some lanes, each of which takes the next start when its own is done. Workers share no cache
/// line.
class alignas(128) SectionWorker {
 public:
  SectionWorker(const SectionQuestion& question, std::size_t lanes)
      : question_(question),
        model_(*question.model),
        stepper_(model_, question.stepping.method(), lanes,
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
      for (std::size_t lane = 0; Walk & walk : walks_) {
        walk.error = question_.stepping.adapts()
                         ? stepper_.error(lane++) / question_.stepping.tolerance.value()
                         : 0;
        walk.growth = adaptive::growth_after(walk.error);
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
                 : (question_.to - walk.time) / (question_.to - walk.start->time + 1e-300);
    return sum;
  }

 private:
  [[nodiscard]] double shortest_way(double level) const {
    return model_.variables[question_.crossing->variable].is_angle() ? wrapped(level) : level;
  }

  void begin(std::size_t lane, const SectionStart& start, SectionTrail& trail) {
    Walk& walk = walks_[lane] = {&start, &trail, model_.constants(start.values), start.time,
                                 question_.stepping.dt.value()};
    if (!can_exist(walk.constants)) {
      walk.start = nullptr;
      return;
    }
    if (const auto& crossing = question_.crossing) {
      walk.level = shortest_way(start.values[crossing->variable] - crossing->value);
    } else {
      walk.next_sample = std::max(std::floor(start.time / start.period + 1e-9) + 1,
                                  std::ceil(question_.from / start.period - 1e-9));
    }
    stepper_.put_state(lane, start.values.data());
    stepper_.put_constants(lane, walk.constants.data());
    // A step of no length finds the rate.
    attempt(lane, 0);
  }

  void attempt(std::size_t lane, double length) {
    walks_[lane].tried = length;
    stepper_.put_clock(lane, length, walks_[lane].time);
  }

  [[nodiscard]] double next_stop(const Walk& walk) const {
    const double sample = question_.crossing ? never : walk.next_sample * walk.start->period;
    return sample <= question_.to * (1 + 1e-12) ? sample : question_.to;
  }

  void go_on(std::size_t lane) {
    Walk& walk = walks_[lane];
    const bool is_done = walk.time >= question_.to ||
                         walk.trail->points.size() / (1 + state_.size()) >= question_.most_points;
    if (!is_done) return attempt(lane, std::min(walk.h, next_stop(walk) - walk.time));
    for (std::size_t i = 0; i < state_.size(); ++i)
      walk.trail->last.push_back(stepper_.before(lane, i));
    walk.start = nullptr;
  }

  void keep_point(Walk& walk, double time) {
    for (const std::size_t i : model_.angles) state_[i] = in_one_turn(state_[i]);
    walk.trail->points.push_back(time);
    walk.trail->points.insert(walk.trail->points.end(), state_.begin(), state_.end());
  }

  /// Whether it turns round so near the crossing that the step may hide two.
  [[nodiscard]] bool may_graze(const Walk& walk, double level, double rate) const {
    if (std::abs(level - walk.level) > 2 &&
        model_.variables[question_.crossing->variable].is_angle())
      return true;
    if (!(walk.rate * rate < 0 && walk.level * level > 0 && walk.rate * level < 0)) return false;
    const double turn = level_between(walk, level, rate, walk.rate / (walk.rate - rate));
    return turn * level < 0 || std::abs(turn) < 0.02 * std::abs(turn - (walk.level + level) / 2);
  }

  /// Whether the attempt stands. It sets the next one's length.
  bool judge(Walk& walk, bool is_doubted) const {
    const double dt = question_.stepping.dt.value();
    is_doubted = is_doubted && walk.tried > 1e-6 * dt;
    if (!question_.stepping.adapts()) {
      walk.h = is_doubted ? walk.tried / 2 : dt;
      return !is_doubted;
    }

    const bool stands = walk.error <= 1 && !is_doubted;
    const double wanted = walk.tried * std::min(walk.growth, is_doubted ? 0.5 : never);
    // A step that was cut short to land says nothing of the next, and is not held against the run.
    const bool was_cut_short = stands && walk.tried < walk.h;
    walk.h = std::min(was_cut_short ? std::max(walk.h, wanted) : wanted, longest_attempt * dt);
    walk.attempts_left = std::min(walk.attempts_left - (was_cut_short ? 0 : 1) +
                                      (stands ? adaptive::attempts_a_tick * walk.tried / dt : 0),
                                  adaptive::most_saved_attempts);
    return stands;
  }

  void heed(std::size_t lane) {
    Walk& walk = walks_[lane];
    for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = stepper_.after(lane, i);
    const auto& crossing = question_.crossing;
    const double level =
        crossing
            ? walk.level + (state_[crossing->variable] - stepper_.before(lane, crossing->variable))
            : 0;
    const double rate = stepper_.rate(lane);
    if (walk.held) return place_crossing(lane, level, rate);
    const bool stands = judge(walk, crossing && may_graze(walk, level, rate));
    const auto is_sound = [](double x) { return std::abs(x) < largest_typed_value; };
    if (walk.attempts_left < 0 || (stands && !std::ranges::all_of(state_, is_sound))) {
      walk.start = nullptr;
      return;
    }
    if (!stands) return go_on(lane);
    const bool crosses = (walk.level < 0 && level >= 0) ||
                         (crossing && crossing->slice_speed && walk.level > 0 && level <= 0);
    if (!crosses || walk.time + walk.tried < question_.from) return move_on(lane, level, rate);
    walk.held = {state_, walk.tried, level, rate, 0, walk.tried};
    const double way = walk.level < 0 ? 1 / (level - walk.level) : -1 / (walk.level - level);
    attempt(
        lane,
        walk.tried *
            rising_root([&](double s) { return way * level_between(walk, level, rate, s); }, 1e-9));
  }

  void move_on(std::size_t lane, double level, double rate) {
    Walk& walk = walks_[lane];
    const double stop = next_stop(walk);
    const bool lands = walk.tried >= stop - walk.time;
    walk.time = lands ? stop : walk.time + walk.tried;
    walk.level = question_.crossing ? shortest_way(level) : 0;
    walk.rate = rate;
    stepper_.put_state(lane, state_.data());
    if (lands && !question_.crossing && stop == walk.next_sample * walk.start->period) {
      keep_point(walk, stop);
      ++walk.next_sample;
    }
    go_on(lane);
  }

  /// Newton's method on the length of the step, kept within what is known.
  void place_crossing(std::size_t lane, double level, double rate) {
    Walk& walk = walks_[lane];
    Walk::Held& held = *walk.held;
    ((level < 0) == (walk.level < 0) ? held.low : held.high) = walk.tried;
    const double move = level == 0 ? 0 : -level / rate;
    if (!(std::abs(move) <= 1e-11 * held.length) && ++held.rounds < 50) {
      const double next = walk.tried + move;
      return attempt(lane, next > held.low && next < held.high ? next : (held.low + held.high) / 2);
    }
    const Crossing& crossing = *question_.crossing;
    state_[crossing.variable] = crossing.value;
    const bool counts = !crossing.slice_speed ||
                        has_larger_speed(model_, walk.constants, state_, *crossing.slice_speed);
    if (counts && walk.time + walk.tried >= question_.from)
      keep_point(walk, walk.time + walk.tried);
    const Walk::Held step = *std::exchange(walk.held, std::nullopt);
    state_ = step.state;
    walk.tried = step.length;
    move_on(lane, step.level, step.rate);
  }

  const SectionQuestion& question_;
  const Model& model_;
  SteeredLanes stepper_;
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
