#include "core/output/reports/measures.hpp"

#include <fmt/ranges.h>
#include <numeric>

#include "core/base/error.hpp"
#include "core/compute/instruments/basins.hpp"
#include "core/compute/instruments/spectrum.hpp"
#include "core/compute/studies/shares.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

std::string as_percent(Sampled share) {
  return fmt::format("{:.1f}% ± {:.1f}%", 100 * share.value, 100 * share.error);
}

std::string share_row(std::string_view name, Sampled share) {
  return fmt::format("{},{},{}\n", name, share.value, share.error);
}

Report chaos_report(const Scene& scene, std::size_t samples, const Progress& progress) {
  Report report;
  const double first = scene.energy ? 0.5 : 1;
  const ChaoticShare view = chaos_in_view(scene, samples, stage_of(progress, 0, first));
  report.findings.push_back(
      fmt::format("{} of this view is chaotic, by area, counting only where a pendulum can start.",
                  as_percent(view.share)));
  std::string csv = "quantity,value,error\n" + share_row("chaotic_share_of_view", view.share);
  if (view.runaways.value > 0) {
    report.findings.push_back(fmt::format("{} runs away.", as_percent(view.runaways)));
    csv += share_row("runaway_share_of_view", view.runaways);
  }
  if (const auto surface = chaos_on_energy_surface(scene, samples, stage_of(progress, first, 1))) {
    report.findings.push_back(
        fmt::format("{} of all states with this energy are chaotic, by Liouville's measure.",
                    as_percent(surface->share)));
    csv += share_row("chaotic_share_of_energy_surface", surface->share);
  }
  report.findings.push_back(
      fmt::format("Each share is of {} random starts, and ± is one standard error. A start counts "
                  "as chaotic if its Lyapunov exponent is above {:.2g} /s at {:g} s.",
                  view.starts, view.threshold, scene.time.value()));
  if (scene.time.value() - scene.skip.value() < 200 * natural_tick(scene))
    report.warnings.emplace_back("so short a run misses weak chaos. Leave out the time.");
  report.set_table(csv + share_row("threshold", {view.threshold, 0}) +
                   share_row("time", {scene.time.value(), 0}));
  return report;
}

std::string described(const Scene& scene, const Attractor& attractor) {
  constexpr std::array kinds{"a fixed point at", "a cycle through", "chaotic, through"};
  const Units units = View(scene).units;
  return fmt::format("{} {}", kinds.at(static_cast<std::size_t>(attractor.kind)),
                     state_text(*scene.model, attractor.state, &units));
}

/// An outcome's name in a table, and in a sentence.
std::pair<std::string, std::string> names_of_outcome(const Scene& scene, double outcome) {
  if (outcome < 0) return {"blown_up", scene.model->may_run_away() ? "Runs away" : "Blown up"};
  if (scene.map->has_exits() && outcome != never) {
    return {fmt::format("exit_{:g}", outcome),
            fmt::format("Exit {:g}, {}", outcome,
                        scene.model->has.exit_names.at(static_cast<std::size_t>(outcome)))};
  }
  if (scene.map->has_event())
    return outcome == never ? std::pair("not_yet", "Not yet")
                            : std::pair("happened", "It has happened");
  if (outcome == never) return {"unsettled", "Unsettled"};
  return {
      fmt::format("attractor_{:g}", outcome),
      fmt::format(
          "Attractor {:g}, {}", outcome,
          described(scene, *Basins::of(scene)->numbered.at(static_cast<std::size_t>(outcome))))};
}

Report boundary_report(const Scene& scene, std::size_t samples, const Progress& progress) {
  const Boundary boundary = boundary_of(scene, samples, progress);
  Report report;
  std::string csv = "quantity,value,error\n";
  report.findings.push_back(fmt::format("Shares of this view's area, for the {} map at {:g} s:",
                                        scene.map->name, scene.time.value()));
  for (const auto& [outcome, share] : boundary.shares) {
    const auto [column, words] = names_of_outcome(scene, outcome);
    csv += share_row("share_" + column, share);
    report.findings.push_back(fmt::format("{}: {}.", words, as_percent(share)));
    if (outcome == never && !scene.map->has_event() && share.value > 0.02)
      report.warnings.emplace_back(
          "many starts have not settled by this time, so the shares may change.");
  }
  csv += share_row("basin_entropy", boundary.entropy) +
         share_row("boundary_basin_entropy", boundary.entropy_on_boundary);
  report.findings.push_back(
      fmt::format("The basin entropy is {:.3f} ± {:.3f}, in boxes 1/{} of the view across. Among "
                  "those on a boundary it is {:.3f} ± {:.3f}, and above ln 2 = 0.693 it would show "
                  "that boundary to be fractal.",
                  boundary.entropy.value, boundary.entropy.error, entropy_boxes,
                  boundary.entropy_on_boundary.value, boundary.entropy_on_boundary.error));
  Plot& plot =
      report.plots.emplace_back(Plot{titled("distance between two starts", scene.axis(0).unit),
                                     "share of pairs that end differently",
                                     {{"", ink::warning, {}, true}, {"", ink::accent, {}}}});
  plot.log_x = plot.log_y = true;
  for (const auto& [distance, share] : boundary.uncertain) {
    csv += share_row(fmt::format("uncertain_at_{}", distance), share);
    if (share.value > 0) plot.series[0].points.emplace_back(distance, share.value);
  }
  if (const auto& power = boundary.exponent) {
    const double widest = boundary.uncertain.front().first;
    const double narrowest = boundary.uncertain.back().first;
    csv += share_row("uncertainty_exponent", *power);
    report.findings.push_back(
        fmt::format("The boundary's uncertainty exponent is {:.2f} ± {:.2f}, so its dimension is "
                    "{:.2f}. That is for pairs from {:.2g} to {:.2g} apart along {}, at {:g} s.",
                    power->value, power->error, 2 - power->value, narrowest, widest,
                    scene.axis(0).label, scene.time.value()));
    const glm::dvec2 through = plot.series[0].points[plot.series[0].points.size() / 3];
    plot.series[1].name = fmt::format("slope {:.2f}", power->value);
    for (const double x : {narrowest, widest})
      plot.series[1].points.emplace_back(x, through.y * std::pow(x / through.x, power->value));
  } else {
    report.findings.emplace_back(
        "Too few pairs of starts lie across a boundary to give its uncertainty exponent.");
  }
  report.set_table(csv + share_row("time", {scene.time.value(), 0}));
  return report;
}

}  // namespace

std::string state_text(const Model& model, std::span<const double> state, const Units* units) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const double grain = units != nullptr ? 1e-4 * units->of(i) : 0;
    parts.push_back(
        fmt::format("{} = {}", model.variables[i].label,
                    short_number(grain > 0 ? std::round(state[i] / grain) * grain : state[i])));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

void check_measurable(const Scene& scene, std::string_view what) {
  if (scene.model->layout != Layout::pendulum || is_coupled(scene))
    throw InputError(
        "{} is for one pendulum or typed system, not for a chain, mesh or coupled field. Choose "
        "another model, or set the coupling to 0.",
        what);
}

Report spectrum_report(Scene& scene, bool chooses_time, const Progress& progress) {
  const double skip = scene.skip.value();
  const double length = std::max(round_spacing(2000 * natural_tick(scene)),
                                 scene.time == usual_time(scene) ? 0 : scene.time.value() - skip);
  const Stepping stepping =
      instrument_stepping(scene, chooses_time ? 50 * length : scene.time.value());
  const Spectrum spectrum = chooses_time ? settled_spectrum(*scene.model, start_values(scene),
                                                            stepping, skip, length, progress)
                                         : spectrum_of(*scene.model, start_values(scene), stepping,
                                                       skip, scene.time.value(), progress);
  if (chooses_time) {
    scene.skip = Number(spectrum.from);
    scene.time = Number(spectrum.to);
  }
  Report report;
  Plot& plot = report.plots.emplace_back(
      time_plot("Lyapunov exponents so far (1/s)", {scene.skip.value(), scene.time.value()}));
  std::string csv = "exponent,error\n";
  glm::dvec2 range(0);
  for (std::size_t i = 0; i < spectrum.exponents.size(); ++i) {
    csv += fmt::format("{},{}\n", spectrum.exponents[i], spectrum.errors[i]);
    report.findings.push_back(fmt::format("Exponent {} is {} ± {} /s.", i + 1,
                                          short_number(spectrum.exponents[i]),
                                          short_number(spectrum.errors[i], 2)));
    Series& series =
        plot.series.emplace_back(Series{short_number(spectrum.exponents[i], 3), arm_colour(i), {}});
    for (const std::vector<double>& row : spectrum.history) {
      if (std::isinf(row[i + 1])) break;
      series.points.emplace_back(row[0], row[i + 1]);
      // The first estimates are wild.
      if (series.points.size() > spectrum.history.size() / 20)
        range = {std::min(range.x, row[i + 1]), std::max(range.y, row[i + 1])};
    }
  }
  plot.y_range = range + glm::dvec2(-1, 1) * (0.12 * (range.y - range.x) + 1e-12);
  report.findings.push_back(fmt::format(
      "They add up to {} /s. The run starts at {}, and is measured from {:g} to {:g} s.",
      short_number(std::accumulate(spectrum.exponents.begin(), spectrum.exponents.end(), 0.0)),
      state_text(*scene.model, start_values(scene), {}), scene.skip.value(), scene.time.value()));
  report.findings.push_back(
      fmt::format("The Kaplan–Yorke dimension is {:.4f}.", spectrum.dimension()));
  report.set_table(csv);
  return report;
}

Report shares_report(const Scene& scene, std::size_t samples, const Progress& progress) {
  return (scene.map->has_outcomes ? boundary_report : chaos_report)(scene, samples, progress);
}

}  // namespace swingmap
