#pragma once

#include "core/compute/fitting/recording.hpp"
#include "core/compute/instruments/steered_lanes.hpp"

namespace swingmap {

/// The least-squares problem of multiple shooting. The recording is cut into pieces, each of which
/// is run from a start of its own. The unknowns are the free parameters, and then those starts. The
/// residuals are each row's errors, then the jumps between pieces, then a faint pull of the
/// parameters toward their guesses, which keeps those that the data can't fix from wandering.
class Shooting {
 public:
  static constexpr double pull = 1e-4;

  /// `cuts` are the rows at which pieces start, and then the last row.
  Shooting(const Recording& recording, const Scene& guess, std::vector<std::size_t> free,
           std::vector<std::size_t> cuts, double longest_step);

  [[nodiscard]] Eigen::Index parameters() const { return std::ssize(free_); }
  [[nodiscard]] Eigen::Index unknowns() const { return parameters() + pieces() * shown_; }
  [[nodiscard]] Eigen::Index errors() const {
    return static_cast<Eigen::Index>(cuts_.back() + 1) * recording_.values.cols();
  }
  [[nodiscard]] Eigen::Index residuals() const {
    return errors() + (pieces() - 1) * shown_ + parameters();
  }

  /// A parameter, and its derivative by its unknown. That is 0 at the guess, and 1 is a large
  /// change.
  [[nodiscard]] glm::dvec2 parameter(Eigen::Index k, double unknown) const;

  /// Gives the residuals, and their exact derivatives.
  void evaluate(const Eigen::VectorXd& x, Eigen::VectorXd& found, Eigen::MatrixXd& slopes);

 private:
  [[nodiscard]] Eigen::Index pieces() const { return std::ssize(cuts_) - 1; }
  /// False if no such pendulum can exist.
  bool set_parameters(const Eigen::VectorXd& x);
  void advance(double from, double to);

  const Recording& recording_;
  const Model& model_;
  Centre guess_;
  std::vector<std::size_t> free_;
  std::vector<std::size_t> cuts_;
  double longest_step_;
  double tick_;
  Eigen::Index shown_;
  SteeredLanes stepper_;
  Eigen::VectorXd state_;
  Eigen::MatrixXd tangents_;  ///< By each parameter, and then by each part of the piece's start.
};

}  // namespace swingmap
