#include "core/output/draw/chain_plots.hpp"

#include "core/output/draw/swing_plots.hpp"

namespace swingmap {
namespace {

/// Those that are worth plotting.
std::vector<std::size_t> plotted_masses(std::size_t count) {
  std::vector<std::size_t> masses(std::min<std::size_t>(count, 6));
  for (std::size_t i = 1; i < masses.size(); ++i) masses[i] = i * (count - 1) / (masses.size() - 1);
  return masses;
}

}  // namespace

Plot chain_time_plot(const std::deque<ChainSample>& samples, bool speeds, double from, double to) {
  Plot plot = time_plot(speeds ? "velocity (m/s)" : "displacement (m)", {from, to});
  if (samples.empty()) return plot;
  for (const std::size_t mass : plotted_masses(samples.front().state.size() / 2)) {
    const std::size_t i = 2 * mass + (speeds ? 1 : 0);
    Series& series = plot.series.emplace_back(Series{name_in_chain(i), pin_colour(mass), {}});
    for (const ChainSample& sample : samples)
      series.points.emplace_back(sample.time, sample.state[i]);
  }
  return plot;
}

std::vector<double> response_frequencies(const LinearChain& chain, std::size_t count) {
  std::vector<double> hertz(count);
  for (std::size_t i = 0; i < count; ++i)
    hertz[i] = chain.top_frequency() * static_cast<double>(i + 1) / static_cast<double>(count);
  return hertz;
}

Plot response_plot(const LinearChain& chain, std::size_t count) {
  Plot plot{
      "frequency (Hz)", "steady amplitude (m)", {}, glm::dvec2(0, chain.top_frequency()), {}, true};
  const std::vector<double> hertz = response_frequencies(chain, count);
  std::vector<std::vector<double>> table;
  table.reserve(count);
  double largest = 0;
  for (const double frequency : hertz) {
    stop_if_asked();
    const std::vector<double>& row = table.emplace_back(chain.response_at(frequency));
    for (const double amplitude : row)
      largest = amplitude < never ? std::max(largest, amplitude) : largest;
  }
  for (const std::size_t mass : plotted_masses(chain.rows.size())) {
    Series& series =
        plot.series.emplace_back(Series{name_in_chain(2 * mass), pin_colour(mass), {}});
    // Inside a gap, the far end of a long chain is still to hundreds of decimal places.
    for (std::size_t i = 0; i < count; ++i)
      series.points.emplace_back(hertz[i], std::max(table[i][mass], 1e-10 * largest));
  }
  return plot;
}

Plot dispersion_plot(const Dispersion& dispersion, const Progress& progress) {
  constexpr int points_a_leg = 60;
  constexpr std::array<glm::dvec2, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 1}}};
  const int legs = dispersion.is_planar() ? 5 : 1;
  const double curves = legs > 1 ? 0.05 : 0.95;  // Their share of the work.
  Plot plot{
      legs > 1 ? "" : "phase from cell to cell (π)", "frequency (Hz)", {}, glm::dvec2(0, legs)};
  if (legs > 1) plot.x_names = {"Γ (0, 0)", "X (π, 0)", "M (π, π)", "Y (0, π)", "Γ", "M"};
  for (int i = 0; i <= legs * points_a_leg; ++i) {
    const double along = static_cast<double>(i) / points_a_leg;
    progress(curves * along / legs);
    const int leg = std::min(i / points_a_leg, legs - 1);
    const std::vector<double> hertz =
        dispersion.frequencies_at(glm::mix(corners.at(leg), corners.at(leg + 1), along - leg));
    plot.series.resize(hertz.size(), {"", ink::accent, {}});
    for (std::size_t band = 0; band < hertz.size(); ++band)
      plot.series[band].points.emplace_back(along, hertz[band]);
    plot.y_range = {0,
                    std::max({plot.y_range.value_or(glm::dvec2(0)).y, 1.05 * hertz.back(), 1e-9})};
  }
  plot.shaded = dispersion.gaps(stage_of(progress, curves, 1));
  return plot;
}

}  // namespace swingmap
