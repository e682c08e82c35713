#include "core/compute/fitting/column_roles.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// "Theta_{1}" and "theta 1" are both "theta1".
std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name);
  std::erase_if(bare, [](char c) { return c == '_' || c == '{' || c == '}' || c == ' '; });
  return bare;
}

bool is_speed_variable(const Model& model, std::size_t i) {
  return std::ranges::count(model.speeds, std::optional(i)) > 0;
}

/// Says whether the name means anything. Speeds do, but are not fitted: they are seldom measured.
bool take_role(ColumnRoles& roles, const Model& model, const std::string& name,
               std::size_t column) {
  const std::string bare = bare_name(name);
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const bool is_alias =
        model.variables[i].is_angle() &&
        (bare == fmt::format("angle{}", model.arm_at(i) + 1) ||
         (model.angles.size() == 1 && (bare == "angle" || bare == "theta" || bare == "θ")));
    if (model.variables[i].name != model.name_for(name) &&
        model.variables[i].name != model.name_for(bare) && !is_alias)
      continue;
    if (!is_speed_variable(model, i)) roles.variables.emplace_back(i, column);
    return true;
  }
  if (bare == "t" || bare == "time") {
    roles.time = roles.time.value_or(column);
  } else if (bare == "trial" || bare == "run") {
    roles.trial = column;
  } else {
    return false;
  }
  return true;
}

bool is_coordinate(const std::string& bare) {
  return !bare.empty() && (bare[0] == 'x' || bare[0] == 'y') &&
         (bare.size() <= 2 || std::isdigit(static_cast<unsigned char>(bare.back())) != 0);
}

ColumnRoles roles_as_said(const NumberTable& table, const Model& model, const std::string& said) {
  ColumnRoles roles;
  std::map<std::string, std::size_t> joints;
  for (std::size_t place = 0; const std::string& item : split(said, ",")) {
    const std::vector<std::string> sides = split(item, "=");
    std::size_t column = place++;
    if (sides.size() > 1) {
      const auto named = std::ranges::find(table.names, bare_name(sides[1]), bare_name);
      column = named != table.names.end()
                   ? named - table.names.begin()
                   : parse_whole(sides[1], 1, static_cast<long>(table.columns())) - 1;
    }
    if (column >= table.columns())
      throw InputError("it has only {} columns. Name fewer.", table.columns());
    if (sides[0].empty() || sides[0] == "-" || take_role(roles, model, sides[0], column)) continue;
    const std::string bare = bare_name(sides[0]);
    if (!is_coordinate(bare))
      throw InputError(
          "{} is no role for a column. Use t, trial, a variable such as {}, x1, y1 and so on, or - "
          "to skip one.",
          in_quotes(sides[0]), model.variables[0].name);
    joints[bare.substr(1) + bare[0]] = column;
  }
  for (const auto& [name, column] : joints) roles.joints.push_back(column);
  return roles;
}

/// The share of a column's steps that pass a test, which is also given the middle step.
template <class Test>
double share_of_steps(const NumberTable& table, std::size_t column, const Test& test) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < table.rows.size(); ++i) {
    if (const double step = table.rows[i][column] - table.rows[i - 1][column]; !std::isnan(step))
      steps.push_back(step);
  }
  if (steps.empty()) return 0;
  std::ranges::sort(steps);
  return static_cast<double>(std::ranges::count_if(
             steps, [&](double step) { return test(step, steps[steps.size() / 2]); })) /
         static_cast<double>(steps.size());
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

ColumnRoles roles_as_found(const NumberTable& table, const Model& model) {
  ColumnRoles roles;
  std::vector<std::size_t> left;
  for (std::size_t i = 0; i < table.columns(); ++i) {
    const std::string name = table.names.empty() ? "" : table.names[i];
    const bool is_blank =
        std::ranges::all_of(table.rows, [&](const auto& row) { return std::isnan(row[i]); });
    if (is_blank || (!name.empty() && take_role(roles, model, name, i))) continue;
    (is_coordinate(bare_name(name)) ? roles.joints : left).push_back(i);
  }
  const auto ticks = std::ranges::find_if(left, [&](std::size_t i) {
    return share_of_steps(table, i, [](double step, double usual) {
             return std::abs(step - usual) < 0.2 * usual;
           }) > 0.8;
  });
  if (!roles.time && ticks != left.end() && *ticks < 2) {
    roles.time = *ticks;
    if (*ticks == 1 && !roles.trial &&
        share_of_steps(table, 0, [](double step, double /*usual*/) { return step == 0; }) > 0.9)
      roles.trial = 0;
    left.erase(left.begin(), ticks + 1);
  }
  if (!roles.variables.empty()) roles.joints.clear();
  if (!roles.variables.empty() || !roles.joints.empty()) return roles;
  roles.is_guessed = true;
  const std::size_t arms = model.angles.size();
  if (left.size() >= 4 && (left.size() == 2 * arms || left.size() == 2 * arms + 2) &&
      are_joined(table, left)) {
    roles.joints = left;
    return roles;
  }
  for (std::size_t i = 0; i < std::min(left.size(), model.watched.size()); ++i)
    roles.variables.emplace_back(model.watched[i], left[i]);
  return roles;
}

}  // namespace

std::string ColumnRoles::text(const Model& model) const {
  std::map<std::size_t, std::string> named;
  if (time) named[*time] = "t";
  if (trial) named[*trial] = "trial";
  for (const auto& [variable, column] : variables) named[column] = model.variables[variable].name;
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
        "only {} of its columns could be a variable of the {} model. Choose another model, or say "
        "what the columns are, as in t,{}.",
        roles.variables.size(), model.name, model.variables[0].name);
  std::ranges::sort(roles.variables);
  if (const auto twice = std::ranges::adjacent_find(roles.variables, {},
                                                    &std::pair<std::size_t, std::size_t>::first);
      twice != roles.variables.end())
    throw InputError("two columns are both {}. Say what the columns are, with - for one to skip.",
                     model.variables[twice->first].name);
  return roles;
}

}  // namespace swingmap
