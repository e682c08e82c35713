#include "core/compute/fitting/column_roles.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/compute/fitting/heading_hints.hpp"

namespace swingmap {
namespace {

using Columns = std::vector<std::size_t>;

/// A column called b is more likely the second arm than the damping.
std::vector<VariableColumn> state_in(std::span<const Heading> headings, const Model& model) {
  std::vector<VariableColumn> columns = variables_in(headings, model);
  std::erase_if(columns, [&](const auto& one) { return one.variable >= model.shown_size; });
  return columns;
}

/// Speeds are seldom measured, but worked out from the places.
bool is_fitted(const Model& model, std::size_t variable) {
  return std::ranges::count(model.speeds, variable) == 0;
}

/// A column that is said or guessed to hold a variable is still in its heading's unit.
VariableColumn column_for(const NumberTable& table, std::size_t column, std::size_t variable) {
  const Heading& heading = table.headings[column];
  return {variable, column, heading.unit ? std::optional(heading.scale()) : std::nullopt};
}

/// The x and y of each point, from the pivot outward. Tracker calls those of every point x and y.
Columns paired(std::span<const Heading> headings, Columns columns) {
  std::map<std::size_t, std::pair<std::size_t, std::size_t>> places;
  std::vector<std::pair<std::string, std::ptrdiff_t>> points;
  for (const std::size_t column : columns) {
    const Coordinate own = coordinate_in(headings[column]).value();
    const auto is_namesake = [&](std::size_t other) {
      return other < column && coordinate_in(headings[other]) == own;
    };
    const std::pair point(own.point, std::ranges::count_if(columns, is_namesake));
    if (point.second > 0 && !own.point.empty())
      refuse_twins(*std::ranges::find_if(columns, is_namesake), column, headings[column].name);
    if (std::ranges::count(points, point) == 0) points.push_back(point);
    places[column] = {std::ranges::find(points, point) - points.begin(), own.axis};
  }
  if (columns.size() != 2 * points.size())
    throw InputError("its columns of x and y are not in pairs. Say what the columns are.");
  std::ranges::sort(columns, {}, [&](std::size_t column) {
    return std::pair(rank_from_pivot(points[places[column].first].first), places[column]);
  });
  return columns;
}

std::size_t column_called(const NumberTable& table, const std::string& name) {
  Columns found;
  for (const auto member : {&Heading::text, &Heading::name}) {
    for (std::size_t i = 0; i < table.columns(); ++i) {
      if (bare_name(table.headings[i].*member) == bare_name(name)) found.push_back(i);
    }
    if (found.size() > 1) refuse_twins(found[0], found[1], name);
    if (found.size() == 1) return found[0];
  }
  return parse_whole(name, 1, static_cast<long>(table.columns())) - 1;
}

ColumnRoles roles_as_said(const NumberTable& table, const Model& model, const std::string& said) {
  std::vector<Heading> headings(table.columns());
  for (std::size_t place = 0; const std::string& item : split(said, ",")) {
    const std::vector<std::string> sides = split(item, "=");
    const std::size_t column = sides.size() > 1 ? column_called(table, sides[1]) : place;
    ++place;
    if (column >= table.columns())
      throw InputError("it has only {} columns. Name fewer.", table.columns());
    if (sides[0] != "-") headings[column] = Heading(sides[0]);
  }
  ColumnRoles roles;
  for (const VariableColumn& one : state_in(headings, model)) {
    if (is_fitted(model, one.variable))
      roles.variables.push_back(one.scale ? one : column_for(table, one.column, one.variable));
    headings[one.column] = {};
  }
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (names_time(headings[i])) {
      roles.time = roles.time.value_or(i);
    } else if (names_trial(headings[i])) {
      roles.trial = i;
    } else if (coordinate_in(headings[i])) {
      roles.joints.push_back(i);
    } else if (!headings[i].text.empty()) {
      throw InputError(
          "{} is no role for a column. Use t, trial, a variable such as {}, x1, y1 and so on, or - "
          "to skip one.",
          in_quotes(headings[i].text), model.variables[0].name);
    }
  }
  roles.joints = paired(headings, roles.joints);
  return roles;
}

/// How a column changes from row to row.
enum class Rise { uneven, none, even, counting };

Rise rise_of(const NumberTable& table, std::size_t column) {
  constexpr std::size_t enough_rows = 10'000;
  std::vector<double> steps;
  for (std::size_t i = 1; i < std::min(table.rows.size(), enough_rows); ++i) {
    if (const double step = table.rows[i][column] - table.rows[i - 1][column]; !std::isnan(step))
      steps.push_back(step);
  }
  if (steps.empty()) return Rise::uneven;
  std::ranges::sort(steps);
  const double usual = steps[steps.size() / 2];
  // Frames may be dropped, and trials begin.
  const auto are_mostly_within = [&](double margin) {
    return 5 * std::ranges::count_if(
                   steps, [&](double step) { return std::abs(step - usual) <= margin; }) >
           4 * std::ssize(steps);
  };
  if (usual == 0) return are_mostly_within(0) ? Rise::none : Rise::uneven;
  if (usual > 0 && usual == std::floor(usual) && are_mostly_within(0)) return Rise::counting;
  return are_mostly_within(0.2 * usual) ? Rise::even : Rise::uneven;
}

/// Whether the last two points that these columns give keep their distance.
bool are_joined(const NumberTable& table, std::span<const std::size_t> columns) {
  const auto last = columns.last(4);
  std::vector<double> lengths;
  for (const std::vector<double>& row : table.rows) {
    if (const double length = std::hypot(row[last[2]] - row[last[0]], row[last[3]] - row[last[1]]);
        length > 0)
      lengths.push_back(length);
  }
  std::ranges::sort(lengths);
  return !lengths.empty() && lengths[lengths.size() * 9 / 10] < 1.15 * lengths[lengths.size() / 10];
}

/// Gives the columns whose headings say nothing.
Columns take_named(const NumberTable& table, const Model& model, ColumnRoles& roles) {
  const std::vector<VariableColumn> named = state_in(table.headings, model);
  std::ranges::copy_if(named, std::back_inserter(roles.variables), [&](const VariableColumn& one) {
    return is_fitted(model, one.variable) && !table.is_blank(one.column);
  });
  Columns times;
  Columns left;
  for (std::size_t i = 0; i < table.columns(); ++i) {
    const Heading& heading = table.headings[i];
    if (table.is_blank(i) || std::ranges::count(named, i, &VariableColumn::column) > 0) continue;
    if (names_time(heading) || heading.is_of(Unit::Of::time)) {
      times.push_back(i);
    } else if (names_trial(heading)) {
      roles.trial = i;
    } else if (!names_no_place(heading)) {
      (coordinate_in(heading) ? roles.joints : left).push_back(i);
    }
  }
  roles.joints = roles.variables.empty() ? paired(table.headings, roles.joints) : Columns();
  std::stable_partition(times.begin(), times.end(),
                        [&](std::size_t i) { return names_time(table.headings[i]); });
  if (!times.empty()) roles.time = times[0];
  // Tracker may give each point the same times again.
  if (times.size() > 1 && roles.joints.size() <= 2 &&
      table.headings[times[0]].text == table.headings[times[1]].text)
    refuse_twins(times[0], times[1], table.headings[times[0]].text);
  return left;
}

/// Takes counts of rows, frames and trials, and any time, out of those that are left.
void take_counters(const NumberTable& table, std::size_t wanted, Columns& left,
                   ColumnRoles& roles) {
  std::optional<std::size_t> frames;
  std::erase_if(left, [&](std::size_t i) {
    const bool counts = rise_of(table, i) == Rise::counting;
    if (counts && !frames) frames = i;
    return counts;
  });
  if (roles.time) return;
  // The angle of a pendulum that spins also rises evenly.
  const auto time = std::ranges::find_if(left, [&](std::size_t i) {
    return i < 3 && left.size() > wanted && rise_of(table, i) == Rise::even;
  });
  roles.time = time == left.end() ? frames : *time;
  if (time != left.end()) left.erase(left.begin(), time + 1);
  if (roles.time != 1 || roles.trial || rise_of(table, 0) != Rise::none) return;
  roles.trial = 0;
  std::erase(left, 0);
}

ColumnRoles roles_as_found(const NumberTable& table, const Model& model) {
  ColumnRoles roles;
  Columns left = take_named(table, model, roles);
  const std::size_t arms = model.angles.size();
  roles.is_guessed = roles.variables.empty() && roles.joints.empty();
  take_counters(table, roles.is_guessed ? std::max<std::size_t>(arms, 1) : 0, left, roles);
  if (!roles.is_guessed) return roles;
  const auto is_angle = [&](std::size_t i) { return names_angle(table.headings[i]); };
  if (arms > 0 && std::ranges::any_of(left, is_angle)) {
    std::erase_if(left, std::not_fn(is_angle));
  } else if (left.size() >= 4 && (left.size() == 2 * arms || left.size() == 2 * arms + 2) &&
             are_joined(table, left)) {
    roles.joints = left;
    return roles;
  } else if (arms == model.watched.size()) {
    std::erase_if(left, [&](std::size_t i) { return table.headings[i].unit.has_value(); });
  }
  left.resize(std::min(left.size(), model.watched.size()));
  std::ranges::stable_sort(left, {},
                           [&](std::size_t i) { return rank_from_pivot(table.headings[i].name); });
  for (std::size_t i = 0; i < left.size(); ++i)
    roles.variables.push_back(column_for(table, left[i], model.watched[i]));
  return roles;
}

}  // namespace

std::string ColumnRoles::text(const Model& model) const {
  std::map<std::size_t, std::string> named;
  if (time) named[*time] = "t";
  if (trial) named[*trial] = "trial";
  for (const VariableColumn& one : variables)
    named[one.column] = model.variables[one.variable].name;
  for (std::size_t i = 0; i < joints.size(); ++i)
    named[joints[i]] =
        fmt::format("{}{}", "xy"[i % 2], i / 2 + (joints.size() > 2 * model.angles.size() ? 0 : 1));
  std::vector<std::string> list(named.rbegin()->first + 1, "-");
  for (const auto& [column, name] : named) list[column] = name;
  return fmt::format("{}", fmt::join(list, ","));
}

ColumnRoles roles_in(const NumberTable& table, const Model& model, const std::string& said) {
  ColumnRoles roles =
      said.empty() ? roles_as_found(table, model) : roles_as_said(table, model, said);
  const std::size_t arms = model.angles.size();
  if (!roles.joints.empty() &&
      (arms == 0 || !roles.variables.empty() ||
       (roles.joints.size() != 2 * arms && roles.joints.size() != 2 * arms + 2)))
    throw InputError(
        "it has {} columns of x and y, but the {} model has {} joints. Choose another model, or "
        "say what the columns are, as in t,x1,y1,x2,y2.",
        roles.joints.size(), model.name, arms);
  if (roles.joints.empty() && roles.variables.size() < std::max<std::size_t>(arms, 1))
    throw InputError(
        "only {} of its columns could be a variable of the {} model, not counting speeds. Choose "
        "another model, or say what the columns are, as in t,{}.",
        roles.variables.size(), model.name, model.variables[0].name);
  return roles;
}

}  // namespace swingmap
