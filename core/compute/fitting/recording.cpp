#include "core/compute/fitting/recording.hpp"

#include "core/base/error.hpp"
#include "core/compute/fitting/column_roles.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

struct TimedRow {
  double time;
  const double* numbers;
};

/// Runs that stand side by side, with the same names, are put one after another as trials.
std::optional<NumberTable> with_runs_stacked(const NumberTable& table) {
  const std::vector<Heading>& all = table.headings;
  const auto width = static_cast<std::size_t>(std::ranges::count(all, all[0].run, &Heading::run));
  if (width < 2 || width == all.size() || all.size() % width != 0) return std::nullopt;
  for (std::size_t i = width; i < all.size(); ++i) {
    const Heading& first = all[i % width];
    if (all[i].name != first.name || all[i].unit != first.unit) return std::nullopt;
  }
  NumberTable stacked{table.name, all, 0, {}, table.first_skipped_line};
  stacked.headings.resize(width);
  for (std::size_t first = 0; first < all.size(); first += width) {
    for (const std::vector<double>& row : table.rows) {
      if (!std::isnan(row[first])) stacked.rows.emplace_back(&row[first], &row[first] + width);
    }
  }
  return stacked.rows.empty() ? std::nullopt : std::optional(std::move(stacked));
}

double usual_step(const NumberTable& table, std::size_t column) {
  std::vector<double> steps{0};
  for (std::size_t i = 1; i < table.rows.size(); ++i) {
    if (const double step = table.rows[i][column] - table.rows[i - 1][column]; step > 0)
      steps.push_back(step);
  }
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::nth_element(steps.begin(), middle, steps.end());
  return *middle;
}

/// The seconds in one unit of the time's column, or without one, in a row.
double seconds_in(const NumberTable& table, const ColumnRoles& roles, const RecordingOrder& order) {
  const double rate = order.rate.empty() ? 0 : positive_number(order.rate, 1e9).value();
  if (!roles.time && rate == 0)
    throw InputError(
        "no column holds the time. Give the rate, in rows a second, with --rate, or say which "
        "column is t.");
  if (!roles.time) return 1 / rate;
  const Heading& heading = table.headings[*roles.time];
  const bool is_whole = std::ranges::all_of(table.rows, [&](const auto& row) {
    return !(row[*roles.time] > std::floor(row[*roles.time]));
  });
  if (rate > 0 && !is_whole && usual_step(table, *roles.time) < 1)
    throw InputError(
        "it has times of its own, in column {}. Leave out --rate, or skip that column.",
        *roles.time + 1);
  if (rate > 0) return 1 / rate;
  if (heading.is_of(Unit::Of::time)) return heading.scale();
  if (is_whole)
    throw InputError(
        "its times are whole numbers, which may be frames or milliseconds. Give the rate, which is "
        "how many of them make a second, with --rate.");
  return 1;
}

/// A new trial begins where its number changes, or time goes back or leaps on. Rows with gaps are
/// left out.
std::vector<std::vector<TimedRow>> trials_in(const NumberTable& table, const ColumnRoles& roles,
                                             double tick) {
  const double leap = 1000 * tick * (roles.time ? usual_step(table, *roles.time) : 1);
  std::vector<std::size_t> needed = roles.joints;
  for (const VariableColumn& one : roles.variables) needed.push_back(one.column);
  std::vector<std::vector<TimedRow>> trials;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const double* const row = table.rows[i].data();
    const double time = tick * (roles.time ? row[*roles.time] : static_cast<double>(i));
    if (!std::isfinite(time) ||
        std::ranges::any_of(needed, [&](std::size_t column) { return std::isnan(row[column]); }))
      continue;
    const auto goes_on_from = [&](const TimedRow& last) {
      return time >= last.time && time <= last.time + leap &&
             !(roles.trial && std::abs(row[*roles.trial] - last.numbers[*roles.trial]) > 0);
    };
    if (trials.empty() || !goes_on_from(trials.back().back())) trials.emplace_back();
    if (trials.back().empty() || time > trials.back().back().time)
      trials.back().push_back({time, row});
  }
  if (trials.empty()) throw InputError("every row has a gap. Say what the columns are.");
  return trials;
}

std::vector<TimedRow> chosen_trial(const NumberTable& table, const ColumnRoles& roles,
                                   const RecordingOrder& order, Remarks& remarks) {
  std::vector<std::vector<TimedRow>> trials =
      trials_in(table, roles, seconds_in(table, roles, order));
  std::size_t left_out = table.rows.size();
  for (const std::vector<TimedRow>& rows : trials) left_out -= rows.size();
  if (left_out > 0)
    remarks.findings.push_back(
        fmt::format("Rows that have a gap, or repeat a time, are left out: {} of {}.", left_out,
                    table.rows.size()));
  long trial = 1;
  if (!order.trial.empty())
    blaming("the trial", [&] { trial = parse_whole(order.trial, 1, std::ssize(trials)); });
  if (trials.size() > 1 && order.trial.empty())
    remarks.doubts.push_back(fmt::format(
        "there are {} trials, and only the first is fitted. Choose a trial to fit another.",
        trials.size()));
  return std::move(trials[trial - 1]);
}

/// Gives each column that is read, with what it must be multiplied by.
std::vector<std::pair<std::size_t, double>> take_units(const NumberTable& table,
                                                       const ColumnRoles& roles, const Model& model,
                                                       const RecordingOrder& order,
                                                       Recording& recording) {
  std::vector<std::pair<std::size_t, double>> columns;
  if (!roles.joints.empty()) {
    const Heading& first = table.headings[roles.joints[0]];
    for (const std::size_t column : roles.joints) {
      const Heading& own = table.headings[column];
      columns.emplace_back(column, own.unit && first.unit ? own.scale() / first.scale() : 1);
    }
    recording.variables = model.angles;
    recording.has_joints = recording.has_radians = true;
    recording.metres = first.is_of(Unit::Of::pixels) ? 0 : first.scale();
    return columns;
  }
  // A unit that is given for one angle serves for those that have none.
  std::optional<double> radians;
  for (const VariableColumn& one : roles.variables) {
    if (model.variables[one.variable].is_angle() && one.scale) radians = one.scale;
  }
  if (order.unit) radians = *order.unit == AngleUnit::degrees ? pi / 180 : 1;
  recording.has_radians = radians.has_value();
  for (const auto& [variable, column, scale] : roles.variables) {
    const bool follows = model.variables[variable].is_angle() && (order.unit || !scale);
    columns.emplace_back(column, (follows ? radians : scale).value_or(1));
    recording.variables.push_back(variable);
  }
  return columns;
}

}  // namespace

Recording Recording::part(std::size_t first, std::size_t fitted_end, std::size_t end) const {
  Recording made{
      variables,
      {},
      values.middleRows(static_cast<Eigen::Index>(first), static_cast<Eigen::Index>(end - first)),
      fitted_end - first,
      first_time + times[first],
      has_joints,
      has_radians,
      metres};
  for (std::size_t i = first; i < end; ++i) made.times.push_back(times[i] - times[first]);
  return made;
}

double Recording::spread() const {
  const auto rows = values.topRows(static_cast<Eigen::Index>(fitted_rows));
  Eigen::RowVectorXd sizes = (rows.rowwise() - rows.colwise().mean()).colwise().norm();
  for (std::size_t j = 0; j < variables.size() && !has_joints; ++j)
    sizes[static_cast<Eigen::Index>(j)] /= units.of(variables[j]);
  return sizes.maxCoeff() / std::sqrt(static_cast<double>(fitted_rows));
}

Recording recording_in(const NumberTable& given, const Model& model, const RecordingOrder& order,
                       Remarks& remarks) {
  const std::optional<NumberTable> stacked =
      order.columns.empty() ? with_runs_stacked(given) : std::nullopt;
  const NumberTable& table = stacked ? *stacked : given;
  const ColumnRoles roles = roles_in(table, model, order.columns);
  if (roles.is_guessed) {
    remarks.doubts.push_back(fmt::format(
        "{}, so the columns are taken to be {}. If that is wrong, say what they are.",
        table.unmatched_names > 0 ? fmt::format("the heading has {} names for {} columns",
                                                table.unmatched_names, table.columns())
                                  : "no heading names a variable",
        roles.text(model)));
  } else {
    remarks.findings.push_back(fmt::format("The columns are read as {}.", roles.text(model)));
  }
  if (table.first_skipped_line > 0)
    remarks.doubts.push_back(
        fmt::format("line {} is not a row of numbers. It is left out, with any more like it.",
                    table.first_skipped_line));
  const std::vector<TimedRow> all = chosen_trial(table, roles, order, remarks);
  const std::vector<std::string> ends = split(order.between.empty() ? ":" : order.between, ":,");
  if (ends.size() != 2)
    throw InputError("{} is not a range of times. Write FROM:TO, as in 0:3.",
                     in_quotes(order.between));
  const double from = ends[0].empty() ? -never : Number::parse(ends[0]).value() - 1e-9;
  const double to = ends[1].empty() ? never : Number::parse(ends[1]).value() + 1e-9;
  const std::span rows(std::ranges::lower_bound(all, from, {}, &TimedRow::time), all.end());
  Recording recording;
  recording.fitted_rows = std::ranges::upper_bound(rows, to, {}, &TimedRow::time) - rows.begin();
  if (recording.fitted_rows < fewest_fitted_rows)
    throw InputError(
        "only {} rows can be fitted, and it takes {}. This trial runs from {:g} to {:g} s.",
        recording.fitted_rows, fewest_fitted_rows, all.front().time, all.back().time);
  recording.first_time = rows.front().time;
  for (const TimedRow& row : rows) recording.times.push_back(row.time - recording.first_time);
  const auto columns = take_units(table, roles, model, order, recording);
  recording.values = Eigen::MatrixXd::NullaryExpr(
      std::ssize(rows), std::ssize(columns), [&](Eigen::Index i, Eigen::Index j) {
        return rows[i].numbers[columns[j].first] * columns[j].second;
      });
  return recording;
}

}  // namespace swingmap
