#pragma once

#include "core/graph/routine.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// How an instrument steps through so many seconds: its own in double precision, unless the scene
/// names a fixed method.
Stepping instrument_stepping(Scene scene, double time);

inline StepControl control_for(const Stepping& stepping, double time = 0) {
  return {stepping.dt.value(), stepping.tolerance.value(), time};
}

/// Takes one step in each of some lanes of the CPU's vectors. Each lane has its own constants, time
/// and length of step, so that the host can steer it.
class BatchStepper {
 public:
  /// What else a step gives.
  struct Extras {
    bool tangent = false;     ///< Where it takes a small change of the state and the constants.
    std::size_t rate_of = 0;  ///< The variable whose rate is wanted at its end.
    // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
    auto operator<=>(const Extras&) const = default;
  };

  BatchStepper(const Model& model, const Stepping& stepping, std::size_t lanes, Extras extras);

  /// Angles are taken the short way from 0.
  void put_state(std::size_t lane, const double* state);
  void put_constants(std::size_t lane, const double* constants) {
    put(lane, size_, {constants, model_.constant_count});
  }
  void put_clock(std::size_t lane, double h, double time) {
    put(lane, size_ + model_.constant_count, std::array{h, time});
  }
  void put_tangent(std::size_t lane, const double* tangent) {
    put(lane, size_ + model_.constant_count + 2, {tangent, size_});
  }
  void put_constants_tangent(std::size_t lane, const double* tangent) {
    put(lane, 2 * size_ + model_.constant_count + 2, {tangent, model_.constant_count});
  }

  void run();

  [[nodiscard]] double before(std::size_t lane, std::size_t i) const {
    return inputs_[i * pitch_ + lane];
  }
  [[nodiscard]] double after(std::size_t lane, std::size_t i) const {
    return results_[i * pitch_ + lane];
  }
  /// See Stepper::error. It is 0 for a fixed method.
  [[nodiscard]] double error(std::size_t lane) const { return after(lane, size_); }
  [[nodiscard]] double rate(std::size_t lane) const { return after(lane, size_ + 1); }
  [[nodiscard]] double tangent(std::size_t lane, std::size_t i) const {
    return after(lane, size_ + 2 + i);
  }

 private:
  void put(std::size_t lane, std::size_t first, std::span<const double> numbers) {
    for (const double number : numbers) inputs_[first++ * pitch_ + lane] = number;
  }

  const Model& model_;
  std::size_t size_;
  std::size_t lanes_;
  const Routine& routine_;
  std::size_t pitch_;
  std::vector<double> inputs_;
  std::vector<double> results_;
  std::vector<std::int64_t> offsets_;
};

}  // namespace swingmap
