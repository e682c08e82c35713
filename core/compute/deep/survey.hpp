#pragma once

#include <functional>

#include "core/compute/deep/chart.hpp"
#include "core/compute/deep/exact_run.hpp"

namespace swingmap {

/// Charts a deep plan's tile. A few pendulums, the nodes, run at full precision, and polynomials
/// through them give all the rest. Check points, which run at a higher precision still and are
/// never fitted, check the polynomials after every leg. When the check fails the leg is taken back,
/// and the degree rises, or at the highest degree the chart ends.
class Survey {
 public:
  explicit Survey(Plan plan);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Chart& chart() const { return chart_; }
  /// Roughly how much of the way to the hand-over has been covered, from 0 to 1.
  [[nodiscard]] double share() const;
  /// Tries one more leg, which takes some milliseconds. The chart must not be final.
  void extend();

 private:
  struct Fit {
    Patch patch;
    std::vector<double> errors;  ///< The check points' worst, for each number.
  };
  /// Gives the numbers of the run with this index.
  using Sampler = std::function<const Big*(std::size_t run)>;

  void start();
  void raise_degree();
  void give_up();
  [[nodiscard]] double spread() const;
  [[nodiscard]] mpfr_prec_t bits() const;
  [[nodiscard]] Fit fit(const Sampler& sample, std::size_t count, bool is_record) const;
  /// Adds the leg's cuts, and says whether one of them stops every pendulum.
  bool add_cuts(const std::vector<std::vector<Big>>& logs, double spread);

  Plan plan_;
  Big dt_;
  Chart chart_;
  std::size_t rung_ = 0;
  std::vector<ExactRun> runs_;  ///< The nodes, and then the check points.
};

}  // namespace swingmap
