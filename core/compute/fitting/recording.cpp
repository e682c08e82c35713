#include "core/compute/fitting/recording.hpp"

#include <Eigen/Dense>

#include "core/base/error.hpp"
#include "core/compute/fitting/column_roles.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

constexpr std::size_t fewest_rows = 10;

struct TimedRow {
  double time;
  const double* numbers;
};

/// A new trial begins where its number changes, or time goes back. Rows with gaps are left out.
std::vector<std::vector<TimedRow>> trials_in(const NumberTable& table, const ColumnRoles& roles,
                                             const RecordingOrder& order) {
  const double rate = order.rate.empty() ? 0 : positive_number(order.rate, 1e9).value();
  if (!roles.time && rate == 0)
    throw InputError(
        "no column holds the time. Give the rate, in rows a second, or say which column is t.");
  std::vector<std::size_t> needed = roles.joints;
  for (const auto& [variable, column] : roles.variables) needed.push_back(column);
  const bool counts_frames = roles.time && std::ranges::all_of(table.rows, [&](const auto& row) {
                               return !(row[*roles.time] > std::floor(row[*roles.time]));
                             });
  if (counts_frames && rate == 0 && table.units[*roles.time] != "s" &&
      table.units[*roles.time] != "ms")
    throw InputError(
        "its times are whole numbers, which may be frames or milliseconds. Give the rate: how many "
        "of them make a second.");
  if (roles.time && rate > 0 && !counts_frames)
    throw InputError(
        "it has times of its own, in column {}. Leave out the rate, or skip that column.",
        *roles.time + 1);
  const double tick = rate > 0 ? 1 / rate : (table.units[*roles.time] == "ms" ? 1e-3 : 1);
  std::vector<std::vector<TimedRow>> trials;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const double* const row = table.rows[i].data();
    const double time = tick * (roles.time ? row[*roles.time] : static_cast<double>(i));
    if (std::isnan(time) ||
        std::ranges::any_of(needed, [&](std::size_t column) { return std::isnan(row[column]); }))
      continue;
    if (trials.empty() || time < trials.back().back().time ||
        (roles.trial &&
         std::abs(row[*roles.trial] - trials.back().back().numbers[*roles.trial]) > 0))
      trials.emplace_back();
    if (trials.back().empty() || time > trials.back().back().time)
      trials.back().push_back({time, row});
  }
  if (trials.empty()) throw InputError("every row has a gap. Say what the columns are.");
  return trials;
}

/// The middle of the circle that the first joint keeps to.
Eigen::Vector2d pivot_of(const Eigen::MatrixX2d& joint) {
  const Eigen::RowVector2d mean = joint.colwise().mean();
  Eigen::MatrixXd terms(joint.rows(), 3);
  terms << 2 * (joint.rowwise() - mean), Eigen::VectorXd::Ones(joint.rows());
  const Eigen::Vector3d circle =
      terms.colPivHouseholderQr().solve((joint.rowwise() - mean).rowwise().squaredNorm());
  return mean.transpose() + circle.head<2>();
}

void take_joints(std::span<const TimedRow> rows, const ColumnRoles& roles, const Model& model,
                 Recording& recording) {
  const auto arms = std::ssize(model.angles);
  const Eigen::Index first = 2 * arms + 2 - std::ssize(roles.joints);
  Eigen::MatrixXd points(rows.size(), 2 * arms + 2);
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    for (Eigen::Index j = first; j < points.cols(); ++j)
      points(i, j) = rows[i].numbers[roles.joints[j - first]];
  }
  if (first > 0) {
    const Eigen::Vector2d pivot = pivot_of(points.middleCols<2>(2));
    points.leftCols<2>().rowwise() = pivot.transpose();
    recording.readings.push_back(
        fmt::format("The first joint circles a pivot at ({:.4g}, {:.4g}).", pivot.x(), pivot.y()));
  }
  recording.values =
      Eigen::MatrixXd::NullaryExpr(points.rows(), arms, [&](Eigen::Index i, Eigen::Index arm) {
        return std::atan2(points(i, 2 * arm + 2) - points(i, 2 * arm),
                          points(i, 2 * arm + 1) - points(i, 2 * arm + 3));
      });
  recording.variables = model.angles;
  recording.unit = AngleUnit::radians;
  recording.from_joints = true;
}

}  // namespace

Recording recording_in(const NumberTable& table, const Model& model, const RecordingOrder& order) {
  const ColumnRoles roles = roles_in(table, model, order.columns);
  Recording recording;
  if (roles.is_guessed) {
    recording.doubts.push_back(fmt::format(
        "{}, so the columns are taken to be {}. If that is wrong, say what they are.",
        table.unmatched_names > 0 ? fmt::format("the heading has {} names for {} columns",
                                                table.unmatched_names, table.columns())
                                  : "no heading names a variable",
        roles.text(model)));
  } else {
    recording.readings.push_back(fmt::format("The columns are read as {}.", roles.text(model)));
  }
  if (table.first_skipped_line > 0)
    recording.doubts.push_back(
        fmt::format("line {} is not a row of numbers. It is left out, with any more like it.",
                    table.first_skipped_line));
  const std::vector<std::vector<TimedRow>> trials = trials_in(table, roles, order);
  std::size_t left_out = table.rows.size();
  for (const std::vector<TimedRow>& rows : trials) left_out -= rows.size();
  if (left_out > 0)
    recording.readings.push_back(
        fmt::format("Rows that have a gap, or repeat a time, are left out: {} of {}.", left_out,
                    table.rows.size()));
  long trial = 1;
  if (!order.trial.empty())
    blaming("the trial", [&] { trial = parse_whole(order.trial, 1, std::ssize(trials)); });
  if (trials.size() > 1 && order.trial.empty())
    recording.doubts.push_back(fmt::format(
        "there are {} trials, and only the first is fitted. Choose a trial to fit another.",
        trials.size()));
  const std::vector<std::string> ends = split(order.between.empty() ? ":" : order.between, ":,");
  if (ends.size() != 2)
    throw InputError("{} is not a range of times. Write FROM:TO, as in 0:3.",
                     in_quotes(order.between));
  const double from = ends[0].empty() ? -never : Number::parse(ends[0]).value() - 1e-9;
  const double to = ends[1].empty() ? never : Number::parse(ends[1]).value() + 1e-9;
  const std::vector<TimedRow>& all = trials[trial - 1];
  const std::span rows(std::ranges::lower_bound(all, from, {}, &TimedRow::time), all.end());
  recording.fitted_rows = std::ranges::upper_bound(rows, to, {}, &TimedRow::time) - rows.begin();
  if (recording.fitted_rows < fewest_rows)
    throw InputError(
        "only {} rows can be fitted, and it takes {}. This trial runs from {:g} to {:g} s.",
        recording.fitted_rows, fewest_rows, all.front().time, all.back().time);
  recording.first_time = rows.front().time;
  for (const TimedRow& row : rows) recording.times.push_back(row.time - recording.first_time);
  if (!roles.joints.empty()) {
    take_joints(rows, roles, model, recording);
    return recording;
  }
  recording.values = Eigen::MatrixXd::NullaryExpr(
      std::ssize(rows), std::ssize(roles.variables),
      [&](Eigen::Index i, Eigen::Index j) { return rows[i].numbers[roles.variables[j].second]; });
  for (const auto& [variable, column] : roles.variables) {
    recording.variables.push_back(variable);
    if (table.is_in_degrees(column)) recording.unit = AngleUnit::degrees;
    if (table.units[column].starts_with("rad")) recording.unit = AngleUnit::radians;
  }
  if (order.unit) recording.unit = order.unit;
  return recording;
}

}  // namespace swingmap
