#include "core/compute/laps/flight.hpp"

#include "core/base/progress.hpp"
#include "core/physics/integrators/controller.hpp"

namespace swingmap {
namespace {

using LapStatus = LapRecord::Status;

/// Nothing comes after the last lap, so its errors have no time to grow.
constexpr double last_lap_tolerance = 1e-4;

/// One attempt of the survival map. Its shared inputs are Gate::plane() and the constants, and its
/// lane inputs are the record, h, the time and the tolerance. The record is followed in its results
/// by the StepRuling, the overshoot, and the heights above the gate before and after.
const Routine& attempt_routine(const Kernel& kernel) {
  const Routine& routine = kernel.model->memo.get(kernel, [&] {
    const Model& model = *kernel.model;
    const std::size_t size = kernel.stepped_size();
    const Exprs record = inputs(Op::lane, 0, size);
    const Exprs clock = inputs(Op::lane, size, 3);
    const Exprs plane = inputs(Op::shared, 0, Gate::plane_size);
    const adaptive::Attempt tried = kernel.map->attempt(
        kernel.stepper(inputs(Op::shared, plane.size(), model.constant_count), clock[0], clock[1]),
        record);
    const StepRuling<Expr> ruling = rule_on_step<Expr>(tried.error / clock[2], 0);
    const auto height = [&](const Exprs& numbers) {
      std::array<Expr, 4> state;
      for (std::size_t i = 0; i < model.state_size; ++i)
        state.at(i) = numbers[i] * (1 / kernel.units.of(i));
      return Gate::height_of(model, plane.data(), state.data());
    };
    const CpuTarget& cpu = cpu_targets().front();
    // Carrying the record lets the rates be a subroutine.
    return Routine({joined(tried.numbers, {ruling.stands, ruling.growth, tried.overshoot,
                                           height(record), height(tried.numbers)}),
                    size},
                   {Real::float64, cpu.fuses}, cpu, 1);
  });
  const MayCompileHere interpreting_would_be_slower;
  routine.compile();
  return routine;
}

class Flights {
 public:
  Flights(const Gate& gate, double pause, FlightCare care)
      : gate_(gate), routine_(attempt_routine(gate.kernel)), pause_(pause), care_(care) {
    std::ranges::copy(gate.plane(), std::back_inserter(shared_));
    shared_.insert(shared_.end(), gate.constants.begin(), gate.constants.end());
    for (std::size_t i = 0; i < offsets_.size(); ++i)
      offsets_[i] = static_cast<std::int64_t>(i * most_lanes);
  }

  double run(std::span<LapRecord* const> records) {
    double steps = 0;
    std::size_t used = 0;
    for (auto next = records.begin();; steps += static_cast<double>(used)) {
      for (; used < most_lanes && next != records.end(); ++next)
        used += board(lanes_[used], **next) ? 1 : 0;
      if (used == 0) return steps;
      if (++rounds_ % 256 == 0) stop_if_asked();
      // Idle lanes repeat the first, since stale numbers could be slow ones.
      const std::size_t block = routine_.block();
      for (std::size_t i = 0; i < (used + block - 1) / block * block; ++i)
        load(i, lanes_[i < used ? i : 0]);
      routine_.run({shared_.data(), inputs_.data(), offsets_.data(), results_.data(),
                    offsets_.data(), static_cast<std::int64_t>(used)});
      for (std::size_t i = used; i-- > 0;) {
        if (!goes_on(i, lanes_[i])) lanes_[i] = lanes_[--used];
      }
    }
  }

 private:
  static constexpr std::size_t most_lanes = 32;
  static constexpr std::size_t most_numbers = 14;
  static constexpr int most_landing_rounds = 8;

  struct Lane {
    LapRecord* record = nullptr;
    double h = 0;
    int landing = 0;  ///< Rounds of Newton's method so far, on the length of a step onto the gate.
    bool may_land = true;
  };

  /// Says whether the record needs any step.
  bool board(Lane& lane, LapRecord& record) const {
    lane = {&record, record.step};
    if (record.status == LapStatus::in_flight) return true;
    record.step = lane.h = std::min(gate_.tick, gate_.is_driven() ? gate_.period : never) / 16;
    if (record.status == LapStatus::fresh) {
      lane.h = gate_.time_to_reach(record.phase.point, 0);
      lane.landing = 1;
      if (lane.h != 0 && std::abs(lane.h) < gate_.tick / 4) return true;
      if (lane.h != 0 || !alight(record, record)) record.status = LapStatus::in_flight;
      return false;
    }
    const std::optional<Phase> state = gate_.leave(record.phase);
    record.status = state ? LapStatus::in_flight : LapStatus::lost;
    record.phase = state.value_or(Phase());
    if (gate_.is_driven()) record.time += gate_.time_to_reach({}, record.time);
    lane.may_land = false;
    return state.has_value();
  }

  void load(std::size_t i, const Lane& lane) {
    const LapRecord& record = *lane.record;
    double* to = &inputs_[i];
    const auto put = [&](double number) { *std::exchange(to, to + most_lanes) = number; };
    for (int j = 0; j < size_; ++j) put(record.phase.point[j] * gate_.unit[j]);
    for (int j = 0; j < size_; ++j) put(record.phase.nudge[j]);
    put(record.sum);
    put(lane.h);
    put(record.time);
    put(tolerance_of(record));
  }

  [[nodiscard]] double limit_at(double time) const {
    return survival_limit(*gate_.model, gate_.kernel.units, time);
  }

  [[nodiscard]] double tolerance_of(const LapRecord& record) const {
    if (record.ceiling == 0) return last_lap_tolerance;
    return record.flown < 4 * gate_.kernel.units.short_run() ? care_.first : care_.later;
  }

  /// Puts the record on the gate, as `there`, if it can be.
  bool alight(LapRecord& record, const LapRecord& there) const {
    const std::optional<Phase> place = gate_.enter(there.phase, there.time);
    if (!place) return false;
    record = there;
    record.phase = *place;
    record.status = LapStatus::on_gate;
    record.ceiling = LapRecord::any_level;
    return true;
  }

  bool goes_on_landing(Lane& lane, LapRecord& after, bool stands) const {
    LapRecord& record = *lane.record;
    const double rest = gate_.time_to_reach(after.phase.point, after.time);
    const bool is_sound =
        std::abs(lane.h + rest) < gate_.tick && (stands || record.status != LapStatus::fresh);
    // The error of a straight step over the rest is about its square.
    const bool is_there = std::abs(rest) < 1e-8 * gate_.tick;
    if (is_sound && !is_there && ++lane.landing < most_landing_rounds) {
      lane.h += rest;
      return true;
    }
    after.phase.point += rest * gate_.flow_at(after.phase.point, after.time);
    after.time += rest;
    if (is_sound && is_there && alight(record, after)) return false;
    lane = {&record, record.step, 0, false};
    return std::exchange(record.status, LapStatus::in_flight) != LapStatus::fresh;
  }

  /// The share of the step at which it crosses the gate, roughly; NaN if it does not.
  [[nodiscard]] double crossing(const LapRecord& before, const LapRecord& after, double low,
                                double high) const {
    if (gate_.is_driven()) {
      const double next = (std::floor(before.time / gate_.period + 1e-9) + 1) * gate_.period;
      return after.time >= next - 1e-9 * gate_.period
                 ? (next - before.time) / (after.time - before.time)
                 : blown_up;
    }
    // An angle that wraps round makes the height jump.
    return low < 0 && high >= 0 && high - low < Gate::far / 2 ? low / (low - high) : blown_up;
  }

  bool goes_on(std::size_t i, Lane& lane) {
    LapRecord& record = *lane.record;
    LapRecord after = record;
    const double* from = &results_[i];
    const auto take = [&] { return *std::exchange(from, from + most_lanes); };
    for (int j = 0; j < size_; ++j) after.phase.point[j] = take() / gate_.unit[j];
    for (int j = 0; j < size_; ++j) after.phase.nudge[j] = take();
    after.sum = take();
    after.time += lane.h;
    after.flown += static_cast<float>(lane.h);
    const StepRuling<double> ruling{take(), take()};
    const std::array<double, 3> found{take(), take(), take()};
    const auto [overshoot, low, high] = found;
    if (lane.landing > 0) return goes_on_landing(lane, after, ruling.stands > 0);

    after.step = std::min(lane.h * ruling.growth, gate_.tick / 2);
    if (ruling.stands == 0) {
      lane.h = record.step = after.step;
      if (lane.h < 1e-9 * gate_.tick) record.status = LapStatus::lost;
      return record.status != LapStatus::lost;
    }
    if (overshoot > 0) {
      const Bracket<double> bracket{record.sum - limit_at(record.time),
                                    after.sum - limit_at(after.time)};
      record.time += lane.h * std::max(0.0, bracket.guess());
      record.status = LapStatus::chaotic;
      return false;
    }
    if (const double share = crossing(record, after, low, high); share >= 0 && lane.may_land) {
      lane.h *= share;
      lane.landing = 1;
      return true;
    }
    record = after;
    lane = {&record, record.step};
    return record.time < pause_;
  }

  const Gate& gate_;
  const Routine& routine_;
  double pause_;
  FlightCare care_;
  int size_ = static_cast<int>(gate_.model->state_size);
  std::size_t rounds_ = 0;
  std::vector<double> shared_;
  std::array<Lane, most_lanes> lanes_;
  std::array<std::int64_t, most_numbers> offsets_{};
  std::array<double, most_numbers * most_lanes> inputs_{};
  std::array<double, most_numbers * most_lanes> results_{};
};

}  // namespace

double fly(const Gate& gate, std::span<LapRecord* const> records, double pause, FlightCare care) {
  return records.empty() ? 0 : Flights(gate, pause, care).run(records);
}

}  // namespace swingmap
