#include "core/compute/fitting/convention.hpp"

#include <fmt/ranges.h>
#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"

namespace swingmap {
namespace {

/// Multiplies a row of x and y from the right, to put x to the right and y up.
Eigen::Matrix2d uprighting(double zero) {
  const double c = std::cos(zero);
  const double s = std::sin(zero);
  const double right = c < -0.8 ? -1 : 1;
  return Eigen::Matrix2d{{right * c, -s}, {right * s, c}};
}

/// By Taubin's method, which unlike a plain least-squares fit does not shrink a short, noisy arc.
Circle circle_through(const Eigen::MatrixX2d& points, std::size_t count) {
  const auto fitted = points.topRows(static_cast<Eigen::Index>(count));
  const Eigen::RowVector2d mean = fitted.colwise().mean();
  Eigen::MatrixX3d terms(fitted.rows(), 3);
  terms.leftCols<2>() = fitted.rowwise() - mean;
  const double extent = terms.leftCols<2>().norm() / std::sqrt(static_cast<double>(count));
  if (!(extent > 0 && extent < never))
    throw InputError("the first joint does not move. Say what the columns are.");
  terms.leftCols<2>() /= extent;
  terms.col(2) = (terms.leftCols<2>().rowwise().squaredNorm().array() - 1) / 2;
  Eigen::Vector3d normal = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>()
                               .computeDirect(terms.transpose().lazyProduct(terms))
                               .eigenvectors()
                               .col(0);
  // A straight line would have no pivot.
  normal.z() = std::copysign(std::max(std::abs(normal.z()), 1e-3), normal.z());
  const Eigen::RowVector2d to_pivot = -extent * normal.head<2>() / normal.z();
  const double radius = std::hypot(to_pivot.norm(), extent);
  return {points, mean + to_pivot, radius, radius > 5 * extent};
}

void make_continuous(Eigen::Ref<Eigen::VectorXd> angles) {
  for (Eigen::Index i = 0; i < angles.size(); ++i)
    angles[i] =
        i == 0 ? in_one_turn(angles[i]) : angles[i - 1] + wrapped(angles[i] - angles[i - 1]);
}

Eigen::VectorXd angles_of_arm(const Eigen::MatrixX2d& arm) {
  Eigen::VectorXd angles =
      arm.col(0).binaryExpr(arm.col(1), [](double x, double y) { return std::atan2(x, -y); });
  make_continuous(angles);
  return angles;
}

bool lacks_pivot(const Recording& recording) {
  return recording.has_joints && recording.values.cols() == 2 * std::ssize(recording.variables);
}

void take_joints(Recording& recording, double zero) {
  const bool needs_circle = lacks_pivot(recording);
  const Eigen::MatrixXd points = std::exchange(
      recording.values, Eigen::MatrixXd(recording.values.rows(), recording.variables.size()));
  const auto joint = [&](Eigen::Index arm) -> Eigen::MatrixX2d {
    return points.middleCols<2>(2 * (needs_circle ? arm : arm + 1)).lazyProduct(uprighting(zero));
  };
  for (Eigen::Index arm = needs_circle ? 1 : 0; arm < recording.values.cols(); ++arm)
    recording.values.col(arm) = angles_of_arm(joint(arm) - joint(arm - 1));
  if (!needs_circle) return;
  Circle& circle = recording.circle.emplace(circle_through(joint(0), recording.fitted_rows));
  // Noise can bend a shallow arc the wrong way.
  const Eigen::RowVector2d mean = circle.points.colwise().mean();
  const bool is_below = circle.is_shallow && circle.pivot.y() < mean.y();
  move_pivot(recording, is_below ? Eigen::RowVector2d(2 * mean - circle.pivot) : circle.pivot);
}

std::vector<double> zeros_for(const Recording& recording, const Model& model) {
  // Without arms, an angle's zero need not be a rest.
  if (model.angles.empty() || (!model.has.arms && !recording.has_joints)) return {0};
  if (lacks_pivot(recording)) {
    // A small swing is about the bottom.
    const Circle circle = circle_through(recording.values.leftCols<2>(), recording.fitted_rows);
    const double hanging = angles_of_arm(circle.points.colwise().mean() - circle.pivot)[0];
    const double quarters = std::round(hanging / (pi / 2));
    if (circle.is_shallow) return {(quarters == -2 ? 2 : quarters + 0) * pi / 2};
  }
  if (!model.has.arms) return {0, pi};
  return {0, pi, pi / 2, -pi / 2};
}

}  // namespace

void move_pivot(Recording& recording, const Eigen::RowVector2d& pivot) {
  Circle& circle = recording.circle.value();
  circle.pivot = pivot;
  recording.values.col(0) = angles_of_arm(circle.points.rowwise() - circle.pivot);
}

Recording Convention::applied_to(Recording recording, const Model& model) const {
  if (recording.has_joints) take_joints(recording, zero);
  for (Eigen::Index j = 0; !recording.has_joints && j < recording.values.cols(); ++j) {
    const std::size_t variable = recording.variables[j];
    if (!model.variables[variable].is_angle()) continue;
    auto angles = recording.values.col(j);
    angles /= scale();
    if (is_relative && j > 0 && model.arm_at(variable) > 0) {
      angles += recording.values.col(j - 1);
    } else {
      angles.array() -= zero;
    }
    make_continuous(angles);
  }
  return recording;
}

Eigen::RowVector2d Convention::in_file(const Eigen::RowVector2d& point) const {
  return point * uprighting(zero).transpose();
}

std::string Convention::text(const Recording& recording) const {
  if (recording.has_joints && (zero == 0 || zero == pi))
    return fmt::format("x points to the right and y points {}", zero == 0 ? "up" : "down");
  if (recording.has_joints)
    return fmt::format("down is {:.0f}° from the way that y falls", zero * 180 / pi);
  const std::string unit =
      recording.has_radians ? "" : fmt::format("are in {}", in_degrees ? "degrees" : "radians");
  std::vector<std::string> parts{unit};
  if (recording.variables.size() > 1)
    parts.emplace_back(is_relative ? "are each from the arm above" : "are all from one direction");
  std::erase(parts, "");
  return fmt::format("the angles {}{}read {:.0f}° hanging down", fmt::join(parts, ", "),
                     parts.empty() ? "" : ", and ", zero * 180 / pi);
}

std::string Convention::options_against(const Convention& other) const {
  std::vector<std::string> options;
  if (in_degrees != other.in_degrees)
    options.push_back(fmt::format("--angle-unit {}", in_degrees ? "degrees" : "radians"));
  if (zero != other.zero) options.push_back(fmt::format("--zero {:.0f}deg", zero * 180 / pi));
  if (is_relative != other.is_relative)
    options.push_back(fmt::format("--relative {}", is_relative ? "yes" : "no"));
  return fmt::format("{}", fmt::join(options, " "));
}

std::vector<Convention> conventions_for(const Recording& recording, const RecordingOrder& order,
                                        const Model& model) {
  std::vector units{false};
  if (!recording.has_radians && !model.angles.empty()) units.push_back(true);
  const std::vector<double> zeros = order.zero.empty()
                                        ? zeros_for(recording, model)
                                        : std::vector{Number::parse(order.zero).value()};
  std::vector ways{false};
  if (!order.relative.empty()) {
    ways = {find_name("answer", order.relative, std::array<std::string_view, 2>{"no", "yes"}) == 1};
  } else if (model.angles.size() > 1 && !recording.has_joints) {
    ways.push_back(true);
  }
  std::vector<Convention> all;
  for (const bool in_degrees : units) {
    for (const double zero : zeros) {
      for (const bool is_relative : ways) all.push_back({in_degrees, zero, is_relative});
    }
  }
  return all;
}

}  // namespace swingmap
