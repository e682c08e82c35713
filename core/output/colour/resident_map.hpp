#pragma once

#include "core/compute/resident/burst_runner.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/output/colour/colouring.hpp"

namespace swingmap {

/// Takes the parts of a picture: their values, or if it has a colouring their colours instead.
struct PictureSink {
  PieceSink values;
  const Colouring* colouring = nullptr;
  std::function<void(Cell corner, const Image&)> colours = nullptr;
};

/// A map whose pendulums are started, stepped and coloured where an engine keeps them, in blocks of
/// pieces. Its pictures are those of compute_map().
class ResidentMap {
 public:
  /// With `goes_on`, the pendulums are kept from one time to the next.
  ResidentMap(const Sampling& sampling, Engine& engine, bool goes_on);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] std::int64_t step() const { return moment_.steps; }
  /// The time must not lie before step().
  MapSummary show(double time, const PictureSink& sink, const Progress& whole);

  /// The step that has been reached, and then every record, row by row.
  [[nodiscard]] std::vector<double> state();
  [[nodiscard]] std::size_t state_size() const;
  void restore(const std::vector<double>& state);

 private:
  struct Block {
    Piece piece;
    bool stays = false;  ///< On the engine, between times.
    std::int64_t step = 0;
    std::optional<Ensemble> ensemble = std::nullopt;
    std::vector<double> parked = {};  ///< Its records, while the host keeps them.
  };

  /// Brings a block to the present, and lets `read` read it: again, if the GPU was reset meanwhile.
  void visit(Block& block, const Progress& progress,
             const std::function<void(const Ensemble&)>& read);
  void bring(Block& block, const Progress& progress);
  [[nodiscard]] std::vector<double> records_of(const Ensemble& ensemble) const;
  /// Calls copy(own, whole, count) with where each row lies in the block's records and in a state.
  void for_each_row(const Block& block, const auto& copy) const;
  /// Returns how many have blown up.
  std::size_t give_colours(Block& block, const PictureSink& sink, const Progress& progress);

  std::shared_ptr<const Plan> plan_;
  Engine& engine_;
  bool goes_on_;
  BurstRunner bursts_;
  Moment moment_;
  std::shared_ptr<const Chart> chart_;
  std::vector<Block> blocks_;
};

/// A picture's map at its scene's time, coloured by the engine wherever that can do it exactly.
MapSummary paint_map(const Sampling& sampling, Engine& engine, const PictureSink& sink,
                     const Progress& progress);

}  // namespace swingmap
