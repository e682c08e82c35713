#pragma once

#include <deque>

#include "core/compute/linear/bands.hpp"
#include "core/compute/linear/linear_chain.hpp"
#include "core/output/draw/plot.hpp"

namespace swingmap {

/// A chain's states at some times.
struct ChainSample {
  double time;
  std::vector<double> state;
};

/// Displacements, or speeds, against time. Of a long chain, a few masses from end to end.
Plot chain_time_plot(const std::deque<ChainSample>& samples, bool speeds, double from, double to);

/// Frequencies from just above 0 to the chain's top_frequency().
std::vector<double> response_frequencies(const LinearChain& chain, std::size_t count);
Plot response_plot(const LinearChain& chain, std::size_t count);

/// With its gaps shaded. In two dimensions it goes round the edge of the Brillouin zone's quarter.
Plot dispersion_plot(const Dispersion& dispersion, const Progress& progress = ignore_progress);

}  // namespace swingmap
