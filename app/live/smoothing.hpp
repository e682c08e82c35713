#pragma once

#include <optional>

#include "core/compute/resident/burst_runner.hpp"
#include "core/output/colour/colouring.hpp"

namespace swingmap {

/// Anti-aliases a finished picture, in rounds of ever more samples to a pixel, band by band. After
/// each round the picture is that of `render --supersample`. Only colours are kept.
class Smoothing {
 public:
  /// `picture` has one sample of `plan` for each pixel. The engine and bursts must outlive this.
  Smoothing(std::shared_ptr<const Plan> plan, const Moment& moment,
            std::shared_ptr<const Colouring> colouring, const Planes& picture, Engine& engine,
            BurstRunner& bursts);

  void work(const Chart* chart, double seconds);

  /// Whether the picture is clean, or another round would take too long.
  [[nodiscard]] bool is_done() const { return !fine_; }
  [[nodiscard]] const Planes& picture() const { return *picture_; }
  /// Along each side of a pixel, in the last round that is finished.
  [[nodiscard]] int samples() const { return finished_side_; }
  /// Of the present round.
  [[nodiscard]] double share() const;

 private:
  void begin_round(int side);
  void end_round();
  void begin_band(const Chart* chart, double seconds);
  void paint_band();
  /// A few rows, by which to judge what a round has changed.
  [[nodiscard]] std::vector<Rgba> some_pixels() const;

  std::shared_ptr<const Plan> plan_;
  Moment moment_;
  std::shared_ptr<const Colouring> colouring_;
  Engine& engine_;
  BurstRunner& bursts_;
  std::unique_ptr<Planes> picture_;
  int finished_side_ = 1;

  int side_ = 1;
  std::shared_ptr<const Plan> fine_;  ///< With side_ × side_ cells to a pixel.
  std::vector<Rgba> before_;
  double seconds_spent_ = 0;
  Area pixels_;  ///< Of the band in hand, or else of the last.
  std::optional<Ensemble> band_;
  Arrival arrival_;
};

}  // namespace swingmap
