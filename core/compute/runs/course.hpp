#pragma once

#include "core/base/progress.hpp"
#include "core/compute/deep/chart.hpp"
#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Some of a plan's pendulums, all at the same whole step. For a coupled plan it is every one, in
/// order.
struct Batch {
  std::vector<Cell> cells;
  std::vector<double> records;
  std::vector<double> constants;
  std::int64_t step = 0;
};

/// How a domain's cells are started, stepped and read. This class does so for independent
/// pendulums.
class Course {
 public:
  /// The plan must outlive it.
  explicit Course(const Plan& plan) : plan_(plan) {}
  Course(const Course&) = delete;
  Course& operator=(const Course&) = delete;
  virtual ~Course() = default;

  virtual void start(Cell cell, double* record) const;
  /// Takes a batch as far toward a step as it can go without an engine.
  virtual void leap(Batch& /*batch*/, std::int64_t /*to_step*/, const Progress& /*progress*/) {}
  /// Returns the pendulum-steps taken.
  virtual double step(Engine& engine, Pendulums pendulums, const Steps& steps) const;
  /// Writes the values of the batch's cell number `i`.
  virtual void read(const Batch& batch, std::size_t i, double time, double* values) const;

 protected:
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  const Plan& plan_;
  std::size_t record_size_ = plan_.kernel.record_size();
};

/// A deep plan's chart is surveyed as needed, unless `chart` covers the steps.
std::unique_ptr<Course> course_of(const Plan& plan, std::shared_ptr<const Chart> chart);

}  // namespace swingmap
