#pragma once

#include "core/compute/runs/compute_map.hpp"

namespace swingmap {

/// A whole map's pendulums, kept from one frame of a movie to the next.
class TimeLapse {
 public:
  /// They all stay in memory: 40 bytes each for the plain double pendulum.
  static constexpr std::size_t most_cells = std::size_t{1} << 28;

  /// Throws InputError past most_cells.
  TimeLapse(Sampling sampling, Engine& engine);

  /// Whether it can get to that sampling's map by going on.
  [[nodiscard]] bool leads_to(const Sampling& later) const;
  MapSummary show(double time, const PieceSink& sink, const Progress& whole);

  /// The step that has been reached, and then every record.
  [[nodiscard]] std::vector<double> state() const;
  void restore(const std::vector<double>& state);

 private:
  struct Group {
    std::vector<long> pieces;
    Batch batch;
  };

  Sampling sampling_;
  PieceRun run_;
  std::vector<Group> groups_;
};

}  // namespace swingmap
