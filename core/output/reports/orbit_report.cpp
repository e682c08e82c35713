#include "core/output/reports/orbit_report.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/compute/periodic/periodic_orbit.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/csv.hpp"
#include "core/output/reports/measures.hpp"
#include "core/physics/models/columns.hpp"

namespace swingmap {
namespace {

std::string orbit_row(const Model& model, const PeriodicOrbit& orbit) {
  return fmt::format("{},{},{}", csv_numbers({orbit.values.data(), model.shown_size}), orbit.period,
                     orbit.largest_multiplier());
}

std::string complex_list(const std::vector<std::complex<double>>& numbers) {
  std::vector<std::string> texts;
  for (const std::complex<double> x : numbers) {
    if (x.imag() == 0) texts.push_back(short_number(x.real(), 6));
    if (x.imag() > 0)
      texts.push_back(fmt::format(
          "{} ± {}i", short_number(std::abs(x.real()) < 1e-12 * x.imag() ? 0 : x.real(), 6),
          short_number(x.imag(), 6)));
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::vector<std::string> orbit_findings(const Scene& scene, const PeriodicOrbit& orbit) {
  const Units units = View(scene).units;
  const std::string place = state_text(*scene.model, orbit.values, &units);
  const char* const kind = orbit.is_stable ? "a stable" : "an unstable";
  if (orbit.period == 0)
    return {fmt::format("It is {} equilibrium, at {}.", kind, place),
            fmt::format("Its eigenvalues are {} /s.", complex_list(orbit.eigenvalues))};
  return {fmt::format("It is {} orbit that repeats in {} s, through {}.", kind,
                      short_number(orbit.period, 8), place),
          orbit.multipliers.empty()
              ? "Its only Floquet multipliers are the 1s that every such orbit has."
              : fmt::format("Each lap multiplies nudges by {}: its Floquet multipliers.",
                            complex_list(orbit.multipliers))};
}

std::vector<std::size_t> plotted_variables(const Model& model, const std::string& plot,
                                           std::size_t wanted) {
  std::vector<std::size_t> shown{
      0, model.watched.size() > 1 ? model.watched[1] : model.shown_size - 1};
  shown.resize(plot.empty() ? wanted : 0);
  for (const std::string& name : plot.empty() ? std::vector<std::string>() : split(plot, ","))
    shown.push_back(state_variable(model, name));
  if (shown.size() != wanted)
    throw InputError("name {} to plot.", wanted == 1 ? "one variable" : "two variables");
  return shown;
}

Report one_orbit_report(const Scene& scene, const OrbitOrder& order) {
  const Model& model = *scene.model;
  const std::vector<std::size_t> shown = plotted_variables(model, order.plot, 2);
  const PeriodicOrbit orbit = nearest_periodic_orbit(scene, order.period);
  Report report = Report::of_table(
      fmt::format("{},period,multiplier\n{}\n", state_columns(model), orbit_row(model, orbit)));
  report.findings = orbit_findings(scene, orbit);

  const auto& [x, y] = std::tie(model.variables[shown[0]], model.variables[shown[1]]);
  Plot& plot = report.plots.emplace_back(
      Plot{title_of(x, scene.angle_unit), title_of(y, scene.angle_unit), {}});
  Series& path = plot.series.emplace_back(Series{
      orbit.is_stable ? "stable" : "unstable", ink::warning, {}, false, true, !orbit.is_stable});
  const auto run = adaptive_trajectory(model, orbit.values);
  for (int i = 0, parts = 2000; i <= parts; ++i) {
    const State state = run->state_at(orbit.period * i / parts);
    path.points.emplace_back(shown_per_unit(x, scene.angle_unit) * state[shown[0]],
                             shown_per_unit(y, scene.angle_unit) * state[shown[1]]);
  }
  return report;
}

/// What a bifurcation diagram would show of it, the lowest first: for a free orbit, its peaks.
std::vector<double> heights_of(const PeriodicOrbit& orbit, std::size_t variable, bool is_driven) {
  std::vector<double> heights;
  const std::size_t n = orbit.path.size();
  for (std::size_t i = 0; i < n; ++i) {
    const double own = orbit.path[i][variable];
    if (is_driven || n == 1 ||
        (own > orbit.path[(i + n - 1) % n][variable] && own >= orbit.path[(i + 1) % n][variable]))
      heights.push_back(own);
  }
  std::ranges::sort(heights);
  return heights;
}

void draw_branch(Plot& plot, const Branch& branch, std::size_t variable, bool is_driven,
                 glm::dvec2 factors, double widest_gap) {
  std::array<Series, 2> lines{{{"the orbit,", ink::warning, {}},
                               {"dashed where unstable", ink::warning, {}, false, false, true}}};
  std::vector<std::vector<double>> heights;
  for (const Branch::Point& point : branch.points)
    heights.push_back(heights_of(point.orbit, variable, is_driven));
  const auto place = [&](std::size_t i, std::size_t rank) {
    return factors * glm::dvec2(branch.points[i].value, heights[i][rank]);
  };
  for (std::size_t rank = 0;
       rank < std::ranges::max(heights, {}, &std::vector<double>::size).size(); ++rank) {
    for (std::size_t i = 1; i < heights.size(); ++i) {
      if (heights[i].size() != heights[i - 1].size() || rank >= heights[i].size() ||
          std::abs(heights[i][rank] - heights[i - 1][rank]) > widest_gap)
        continue;
      const Branch::Point& plain =
          branch.points[branch.points[i].event == Bifurcation::none ? i : i - 1];
      std::vector<glm::dvec2>& line = lines.at(plain.orbit.is_stable ? 0 : 1).points;
      if (line.empty() || line.back() != place(i - 1, rank))
        line.insert(line.end(), {glm::dvec2(blown_up), place(i - 1, rank)});
      line.push_back(place(i, rank));
    }
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (const Bifurcation event = branch.points[i].event;
        event != Bifurcation::none && !heights[i].empty())
      plot.notes.emplace_back(place(i, heights[i].size() - 1),
                              bifurcation_names.at(static_cast<std::size_t>(event)));
  }
  plot.series.insert(plot.series.end(), lines.begin(), lines.end());
}

std::string event_finding(const std::string& name, const Branch& branch, std::size_t i) {
  constexpr std::array happenings{"",
                                  "it meets another orbit, and turns back: a fold",
                                  "its period doubles",
                                  "a second frequency comes in: a torus",
                                  "another orbit branches off",
                                  "a cycle and an equilibrium meet: a Hopf point"};
  const bool before = branch.points[i - 1].orbit.is_stable;
  const bool after = i + 1 < branch.points.size() ? branch.points[i + 1].orbit.is_stable : before;
  return fmt::format(
      "At {} = {}, {}.{}", name, short_number(branch.points[i].value, 7),
      happenings.at(static_cast<std::size_t>(branch.points[i].event)),
      before == after ? "" : (after ? " It becomes stable." : " It becomes unstable."));
}

Report branch_report(const Scene& scene, const OrbitOrder& order, const Progress& progress) {
  const Model& model = *scene.model;
  const ParameterSweep sweep(model, order.sweep);
  const std::size_t shown = plotted_variables(model, order.plot, 1).front();
  const auto variable =
      sweep.variable != nullptr ? std::optional(model.index_of(sweep.name)) : std::nullopt;
  if (variable && *variable < model.shown_size)
    throw InputError(
        "{} is a start value, and an orbit is followed along a parameter. Sweep one of those, or "
        "the energy.",
        in_quotes(sweep.name));
  const std::array ends = sweep.ends(scene);
  const Branch branch = follow_orbit(ends[0], order.period, variable, {sweep.from, sweep.to},
                                     stage_of(progress, 0, order.is_drawn ? 0.5 : 1));

  std::string csv =
      fmt::format("{},period,multiplier,{},event\n", state_columns(model), sweep.name);
  Report report;
  report.findings = {fmt::format("With {} = {:g}: {}", sweep.name, sweep.from,
                                 orbit_findings(scene, branch.points.front().orbit).front())};
  for (std::size_t i = 0; i < branch.points.size(); ++i) {
    const auto& [orbit, value, event] = branch.points[i];
    csv += fmt::format("{},{},{}\n", orbit_row(model, orbit), value,
                       bifurcation_names.at(static_cast<std::size_t>(event)));
    if (event != Bifurcation::none) report.findings.push_back(event_finding(sweep.name, branch, i));
  }
  report.findings.push_back(fmt::format("It was followed through {} points, to {} = {}{}{}.",
                                        branch.points.size(), sweep.name,
                                        short_number(branch.points.back().value, 7),
                                        branch.ending.empty() ? "" : ", where ", branch.ending));
  report.set_table(csv);
  if (!order.is_drawn) return report;

  const Variable& y = model.variables[shown];
  const bool is_driven =
      model.drive_period(start_values(ends[1])) || model.drive_period(start_values(ends[0]));
  const SectionOrder diagram{is_driven ? "" : fmt::format("max:{}", y.name),
                             "",
                             order.sweep,
                             std::string(y.name),
                             300,
                             false,
                             {},
                             true};
  // A symmetric system has other orbits just like it, so the diagram starts beside this one.
  Scene beside = scene;
  const Units units = View(scene).units;
  for (std::size_t i = 0; i < model.shown_size; ++i)
    beside.values[std::string(model.variables[i].name)] =
        Number(branch.points.front().orbit.values[i] + 1e-3 * units.of(i));
  Plot& plot = report.plots.emplace_back(
      section_report(beside, diagram, stage_of(progress, 0.5, 1)).plots.front());
  for (Series& dots : plot.series) dots.colour = dots.colour.faded(0.6F);
  draw_branch(plot, branch, shown, is_driven,
              {sweep.variable != nullptr ? shown_per_unit(*sweep.variable, scene.angle_unit) : 1,
               shown_per_unit(y, scene.angle_unit)},
              y.is_angle() ? pi : never);
  return report;
}

}  // namespace

Report orbit_report(const Scene& scene, const OrbitOrder& order, const Progress& progress) {
  return order.sweep.empty() ? one_orbit_report(scene, order)
                             : branch_report(scene, order, progress);
}

}  // namespace swingmap
