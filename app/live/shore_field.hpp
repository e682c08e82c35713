#pragma once

#include <future>
#include <thread>

#include "app/live/moving_field.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// The survival map. Its values stay on the host, since a pendulum that is decided stays so. The
/// picture comes coarse to fine at an eighth of the depth, and then deepens. Once complete, it
/// holds exactly what compute_field() gives.
class ShoreField final : public MovingField {
 public:
  using MovingField::MovingField;

  void show(std::shared_ptr<const Plan> plan, const Presentation& presentation) override;
  void jump_to(double time) override;
  void play_toward(double time, double /*seconds*/) override { jump_to(time); }
  void catch_up(double seconds) override;
  Picture picture(bool every_cell) override;

  [[nodiscard]] Field values() const override;
  [[nodiscard]] CellValues values_of(Cell cell) const override;
  [[nodiscard]] std::size_t count_blown_up() const override;
  [[nodiscard]] double exact_share() const override;
  [[nodiscard]] std::optional<double> smoothing() const override;
  [[nodiscard]] Size grid_size() const override { return field_.size; }
  [[nodiscard]] SurveyStatus survey_status() const override;
  [[nodiscard]] double steps() const override { return meter_.steps(); }

 private:
  /// The cells of a tile that lie `stride` apart, but for those that a coarser one has.
  struct Tile {
    Area area;
    int stride;
    std::optional<Batch> batch = {};  ///< Those that are still regular, once it has been begun.
  };

  /// Keeps what is known as a stand-in for another view.
  void carry_over(const Plan& next);
  void begin_sounding();
  void restart();
  void lay_tiles();
  [[nodiscard]] static std::vector<Cell> cells_in(const Tile& tile, bool with_coarser = false);
  /// Shows a value from a cell to the next of its stride, unless better is known there.
  void put(Cell cell, double value, int stride, float coarseness);
  void sketch_next();
  void deepen_next();
  void smooth_next();

  std::shared_ptr<const Plan>
      own_;  ///< The first of the plans that have shown these same pendulums.
  StepMeter meter_;
  std::optional<Runner> runner_;
  std::shared_ptr<const Sounding> sounding_;

  Stopwatch since_sounding_;

  Field own_values_;               ///< Each cell's own, or `pending`.
  Field field_;                    ///< The best that there is to show for each.
  std::vector<float> coarseness_;  ///< Of those, in cells.
  std::vector<Tile> tiles_;
  std::size_t sketched_ = 0;
  /// The tiles before `next_` have reached `goal_`, and the rest `reached_`.
  std::size_t next_ = 0;
  double goal_ = 0;
  double reached_ = -1;

  Image colours_;
  int smoothed_rows_ = 0;
  bool is_coloured_ = false;
  Picture picture_;  ///< Empty when it is out of date.

  std::future<std::shared_ptr<const Sounding>> coming_;
  std::jthread sounder_;
};

}  // namespace swingmap
