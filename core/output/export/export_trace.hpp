#pragma once

#include <memory>

#include "core/output/draw/plot.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// What a trace follows: the pendulum at a view's centre, or a chain.
class TraceSource {
 public:
  TraceSource() = default;
  TraceSource(const TraceSource&) = delete;
  TraceSource& operator=(const TraceSource&) = delete;
  virtual ~TraceSource() = default;

  /// The names of a row's numbers, with commas between.
  [[nodiscard]] virtual std::string columns() const = 0;
  /// Seconds between samples that show its motion smoothly.
  [[nodiscard]] virtual double smooth_step() const = 0;
  /// The state and then any energy. Times must not fall from call to call.
  virtual std::vector<double> row_at(double time) = 0;

  /// Keeps the last row, as the next of some evenly spaced ones from t = 0.
  virtual void keep(double interval) = 0;

  /// Of the kept rows: each kind of number against time, with angles continuous.
  [[nodiscard]] virtual std::vector<Plot> plots() const = 0;
  /// One of the kept rows, as the thing itself.
  virtual void draw(Canvas& canvas, Rect box, std::size_t row) const = 0;
};

/// Adaptive, unless `fixed_step` or the plan is deep. Throws InputError for a whole field.
std::unique_ptr<TraceSource> trace_source(const Plan& plan, bool fixed_step);

}  // namespace swingmap
