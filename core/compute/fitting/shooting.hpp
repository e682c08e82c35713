#pragma once

#include "core/compute/fitting/recording.hpp"
#include "core/compute/instruments/batch_stepper.hpp"

namespace swingmap {

struct FitQuestion {
  Scene guess;
  std::vector<std::size_t> free;  ///< Parameters.
  double clock = 0;               ///< The drive's own time at the first row.
  bool fits_clock = false;
  double reach = 0;  ///< The seconds over which rows are smoothed, to guess a start from them.
};

/// The least-squares problem of multiple shooting. The recording is cut into pieces, each of which
/// is run from a start of its own. The unknowns are those that all the pieces share, and then those
/// starts. The shared ones are the free parameters, then any clock, and then the pivot and radius
/// of any circle. The residuals are each row's errors, then its distance from that circle, then the
/// jumps between pieces, and last a faint pull of the shared unknowns toward their guesses, which
/// keeps those that the data can't fix from wandering.
class Shooting {
 public:
  static constexpr double pull = 1e-4;

  /// `cuts` are the rows at which pieces start, and then the last row. `stiffness` multiplies the
  /// jumps. The recording must outlive it.
  Shooting(const Recording& recording, const FitQuestion& question, std::vector<std::size_t> cuts,
           double longest_step, double stiffness);

  [[nodiscard]] Eigen::Index parameters() const { return std::ssize(free_); }
  [[nodiscard]] Eigen::Index shared() const { return first_of_circle() + circle_unknowns_; }
  [[nodiscard]] Eigen::Index unknowns() const { return shared() + pieces() * shown_; }
  [[nodiscard]] Eigen::Index rows() const { return static_cast<Eigen::Index>(cuts_.back() + 1); }
  [[nodiscard]] Eigen::Index errors() const { return rows() * recording_.values.cols(); }
  [[nodiscard]] Eigen::Index residuals() const {
    return first_jump() + (pieces() - 1) * shown_ + shared();
  }

  [[nodiscard]] double clock(const Eigen::VectorXd& x) const {
    return clock_ + (fits_clock_ ? tick_ * x[parameters()] : 0);
  }
  /// The pivot's x and y, and the radius, as shares of the guessed radius and from the guessed
  /// pivot.
  [[nodiscard]] Eigen::RowVector3d circle(const Eigen::VectorXd& x) const;

  /// A parameter, and its derivative by its unknown. That is 0 at the guess, and 1 is a large
  /// change.
  [[nodiscard]] glm::dvec2 parameter(Eigen::Index k, double unknown) const;

  /// Gives the residuals, and their exact derivatives.
  void evaluate(const Eigen::VectorXd& x, Eigen::VectorXd& found, Eigen::MatrixXd& slopes);

 private:
  [[nodiscard]] Eigen::Index pieces() const { return std::ssize(cuts_) - 1; }
  [[nodiscard]] Eigen::Index first_of_circle() const {
    return parameters() + (fits_clock_ ? 1 : 0);
  }
  [[nodiscard]] Eigen::Index first_jump() const {
    return errors() + (recording_.circle ? rows() : 0);
  }
  /// All but the derivatives by the clock.
  void run(const Eigen::VectorXd& x, Eigen::VectorXd& found, Eigen::MatrixXd& slopes);
  /// Turns the first angle's errors into distances along and across the circle.
  void compare_with_circle(const Eigen::VectorXd& x, Eigen::VectorXd& found,
                           Eigen::MatrixXd& slopes) const;
  /// False if no such pendulum can exist.
  bool set_parameters(const Eigen::VectorXd& x);
  void advance(double from, double to);

  const Recording& recording_;
  const Model& model_;
  Centre guess_;
  std::vector<std::size_t> free_;
  double clock_;
  bool fits_clock_;
  Eigen::Index circle_unknowns_ = 0;
  Eigen::RowVector2d to_arc_{0, 0};  ///< From the guessed pivot to the points' mean, in radii.
  std::vector<std::size_t> cuts_;
  double longest_step_;
  double stiffness_;
  double tick_;
  Eigen::Index shown_;
  BatchStepper stepper_;
  Eigen::VectorXd state_;
  Eigen::MatrixXd tangents_;  ///< By each parameter, and then by each part of the piece's start.
};

}  // namespace swingmap
