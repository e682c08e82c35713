#pragma once

#include "core/compute/runs/pieces.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

class PatchTree;

struct MapSummary {
  double steps = 0;  ///< Pendulum-steps really taken.
  std::size_t blown_up = 0;
  bool before_hand_over = false;  ///< Of a deep map, whose pendulums are then all but alike.
  bool doubtful = false;          ///< See Chart::doubts().
};

/// Surveys a deep map as far as `steps`, notes that in the summary, and returns the progress that
/// is left for its cells. Another map needs no chart.
Progress survey_map(const Plan& plan, std::int64_t steps, const Progress& whole,
                    MapSummary& summary, std::shared_ptr<const Chart>& chart);

/// Hands a piece, and then any twin, to the sink. Returns how many of their cells have blown up.
std::size_t emit_piece(const Plan& plan, const Piece& piece, const Field& values,
                       const PieceSink& sink);

/// Computes a map's pieces on one engine, a few at a time. A piece's values do not depend on which
/// others go with it.
class PieceRun {
 public:
  /// Cells enough that a batch's own costs, and its last few survivors, count for little.
  static constexpr std::size_t ample_batch = 1 << 16;

  /// The same, or more if the engine needs that to be kept busy.
  static std::size_t batch_size(const Engine& engine, std::size_t least = ample_batch) {
    return std::max(least, 16 * engine.least_batch());
  }

  /// The sampling must outlive it.
  PieceRun(const Sampling& sampling, Engine& engine)
      : plan_(sampling.plan), engine_(engine), pieces_(sampling) {}

  [[nodiscard]] const Pieces& pieces() const { return pieces_; }
  /// The pieces `first`, `first` + `stride` and so on, until they have `least_cells` and keep the
  /// engine busy. Empty past the last piece.
  [[nodiscard]] std::vector<long> group(long first, std::size_t least_cells, long stride = 1) const;

  /// See survey_map().
  Progress survey(double time, const Progress& whole);
  /// Each piece's values.
  std::vector<Field> values_at(double time, std::span<const long> group, const Progress& progress);
  /// See emit_piece().
  void emit(long index, const Field& values, const PieceSink& sink);

  MapSummary summary();

 private:
  [[nodiscard]] std::vector<Cell> computed_cells(std::span<const long> group) const;

  const Plan& plan_;
  Engine& engine_;
  Pieces pieces_;
  StepMeter meter_;
  Runner runner_{plan_, engine_, meter_};
  std::shared_ptr<PatchTree> patches_;
  MapSummary summary_;
};

/// Computes the map at its scene's time. Pieces reach `sink` in an order fixed by the sampling.
MapSummary compute_map(const Sampling& sampling, Engine& engine, const PieceSink& sink,
                       const Progress& whole = ignore_progress);

MapSummary compute_into(Field& field, const Plan& plan, Engine& engine, const Progress& progress);
Field compute_field(const Plan& plan, Engine& engine, const Progress& progress = ignore_progress);

}  // namespace swingmap
