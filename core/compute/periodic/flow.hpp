#pragma once

#include <Eigen/Core>
#include <optional>

#include "core/compute/instruments/batch_stepper.hpp"

namespace swingmap {

/// Where the motion from a start leads, and how that changes with the start.
class Flow {
 public:
  /// The scene sets the units and the way to step.
  explicit Flow(const Scene& scene);

  struct Arrival {
    State state;               ///< With its angles within a turn or so.
    Eigen::MatrixXd jacobian;  ///< Of its shown variables by the start's.
  };

  /// Empty if it blows up, or takes very many steps.
  std::optional<Arrival> after(const Values& start, double seconds);
  /// The states at the start and at the ends of so many equal parts of a run, for as long as it
  /// lasts.
  [[nodiscard]] std::vector<State> samples(const Values& start, double seconds, int parts) const;

  [[nodiscard]] const Units& units() const { return stepping_.units; }

 private:
  ModelRef model_;
  Stepping stepping_;
  BatchStepper stepper_;
};

}  // namespace swingmap
