#pragma once

#include "core/base/progress.hpp"
#include "core/compute/choice/engine_pool.hpp"

namespace swingmap {

inline constexpr std::size_t most_evolved_starts = 1'000'000'000;

/// Takes a table of starts to a scene's time. Unless the scene names an integrator, a step or a
/// tolerance, it is as accurate as a trace.
class Evolution {
 public:
  /// `starts` has `columns` numbers for each, and must outlive it. Throws InputError.
  Evolution(const Scene& scene, std::span<const double> starts, std::size_t columns);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] bool is_like_a_trace() const { return is_like_a_trace_; }

  /// Fills a table of the same shape, with continuous angles. Returns how many rows are NaN, since
  /// they blew up.
  std::size_t run(EnginePool& engines, std::span<double> ends, const Progress& progress) const;

 private:
  void run_on(Engine& engine, std::span<double> ends, const Progress& progress) const;
  void follow_the_rest(std::span<double> ends) const;

  bool is_like_a_trace_;
  Plan plan_;
};

}  // namespace swingmap
