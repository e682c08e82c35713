#pragma once

#include <optional>

#include "core/compute/deep/chart.hpp"
#include "core/compute/engines/engine.hpp"
#include "core/compute/resident/readout.hpp"

namespace swingmap {

/// The pendulums of an area of a plan, which stay where an engine steps them. Parts of it may be at
/// different steps, of which its owner keeps track.
///
/// An event's clock counts on from call to call: it is one more than the steps taken, and negated
/// once the event has come. Where the host has placed the event, it holds that share of a step too.
class Ensemble {
 public:
  Ensemble(std::shared_ptr<const Plan> plan, Engine& engine, const Area& area);

  /// That an event's clock can count.
  static std::int64_t most_steps(const Kernel& kernel);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const std::shared_ptr<const Plan>& shared_plan() const { return plan_; }
  [[nodiscard]] Engine& engine() const { return *engine_; }
  [[nodiscard]] const Area& area() const { return records_->area; }
  [[nodiscard]] Planes& records() const { return *records_; }

  /// Goes over to a plan of the same kernel, in which each cell lies `shift` further on.
  void renumber(std::shared_ptr<const Plan> plan, Cell shift);
  /// Takes some pendulums of another with the same kernel.
  void take(const Ensemble& other, const Area& part);
  /// The same, for the mirror images of cells that the other's plan has at `part`. This one's plan
  /// has them at `images`.
  void take_mirrored(const Ensemble& other, const Area& part, const Area& images);

  /// Writes what never changes. A part needs this before anything else, unless it is taken.
  void prepare(const Area& part);
  void start(const Area& part);
  /// Gives a part the records that a Runner has at `step`, and changes them in doing so.
  void put(const Area& part, std::span<double> records, std::int64_t step);
  /// Takes a part from step `from` to a later sheet of a deep plan's chart.
  void leap(const Area& part, std::int64_t from, const Chart& chart, const Chart::Sheet& sheet);
  /// Whole steps. A coupled field goes as a whole. Returns the pendulum-steps taken.
  double step(const Area& part, std::int64_t from, int count);

  /// Says which moment is to be read. Parts must be at its whole step, and then be settled.
  void aim_at(const Moment& moment);
  /// For records that were written as they are at this time.
  void take_as_settled(double time) { moment_ = {time}; }

  /// Takes what is left of a step on a copy, so that the records stay on whole steps.
  double settle(const Area& part);

  /// Completes a pass whose formula begins with a Readout: `shared` are its further inputs. It is
  /// to be applied to the part that is read, or if `mirrored` to that part's mirror image.
  [[nodiscard]] Pass reading(const Formula& formula, bool mirrored,
                             std::span<const double> shared = {}, Table table = nullptr) const;
  /// Exactly what compute_field() gives. A deep plan needs its chart.
  [[nodiscard]] Field values(const Area& part, const Chart* chart) const;
  /// The same for `count` cells spread evenly over a part of separate pendulums.
  [[nodiscard]] Field sample(const Area& part, Size count, const Chart* chart) const;

  [[nodiscard]] std::size_t count_blown_up(const Area& part) const;

 private:
  [[nodiscard]] const Planes& settled() const {
    return copy_ && plan_->must_settle(moment_) ? *copy_ : *records_;
  }
  [[nodiscard]] std::unique_ptr<Planes> planes(const Area& area, std::size_t depth) const;
  double take_steps(Planes& records, const Area& part, const Steps& steps) const;
  /// Turns an event's clock into the time that read_record() expects.
  void time_event(Cell cell, double* record, const Chart* chart) const;
  [[nodiscard]] Field read(const Planes& records, const Area& part,
                           const std::function<Cell(Cell)>& cell_at, const Chart* chart) const;

  std::shared_ptr<const Plan> plan_;
  Engine* engine_;
  std::unique_ptr<Planes> records_;
  std::unique_ptr<Planes> fixed_;  ///< Null if there are no such numbers; see fixed_count().
  std::unique_ptr<Planes> copy_;
  Moment moment_;
};

}  // namespace swingmap
