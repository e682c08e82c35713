#pragma once

#include "app/live/grid_ladder.hpp"
#include "app/live/moving_field.hpp"
#include "app/live/smoothing.hpp"
#include "core/compute/deep/atlas.hpp"

namespace swingmap {

/// A map of separate pendulums, which follows a moving view and a moving time. Once complete at
/// rest, it holds exactly what compute_field() gives for that view and time, unless it played
/// through steps that a shortcut would have spared.
class LiveField final : public MovingField {
 public:
  static constexpr std::size_t default_checkpoint_bytes = std::size_t{512} << 20;

  explicit LiveField(Engine& engine, std::size_t checkpoint_bytes = default_checkpoint_bytes)
      : MovingField(engine), ladder_(engine, bursts_, checkpoint_bytes) {}

  void show(std::shared_ptr<const Plan> plan, const Presentation& presentation) override;
  /// Every cell then has to catch up.
  void jump_to(double time) override;
  /// Only the cells that have caught up move.
  void play_toward(double time, double seconds) override;
  /// Coarse first, and from the focus outward.
  void catch_up(double seconds) override;
  Picture picture(bool every_cell) override;

  [[nodiscard]] Field values() const override;
  [[nodiscard]] CellValues values_of(Cell cell) const override;
  [[nodiscard]] std::size_t count_blown_up() const override;
  [[nodiscard]] bool is_flat() const override;
  [[nodiscard]] double exact_share() const override;
  [[nodiscard]] std::optional<double> smoothing() const override;
  [[nodiscard]] Size grid_size() const override { return aimed_->plan()->size(); }
  [[nodiscard]] SurveyStatus survey_status() const override;

 private:
  /// A picture, with what says how well it could stand in for a later one.
  struct Painted {
    Picture picture;
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<const Colouring> colouring;
    double time = 0;
    double coarseness = 1;   ///< In its plan's cells; see GridLadder.
    double fresh_share = 1;  ///< Of its pixels that were not themselves from an earlier picture.
  };

  void choose_grid();
  /// The picture no longer shows the present.
  void outdate();
  /// The coarseness of earlier_ as a picture of the present; infinite if it is no use.
  [[nodiscard]] double earlier_coarseness() const;
  [[nodiscard]] Painted painted(std::shared_ptr<const Planes> colours, const Plan& plan,
                                double coarseness) const;
  /// Paints bands of the aimed grid, with their mirror images.
  [[nodiscard]] BurstRunner::OnBand painter(Planes& colours) const;
  Painted collage();
  /// Spends a short while on a deep plan's chart, and says whether it then covers `time`.
  bool survey(double time);
  [[nodiscard]] const Chart* chart() const { return surveyed_.chart.get(); }

  ChartSoFar surveyed_;
  GridChooser chooser_;
  GridLadder ladder_;
  Grid* aimed_ = nullptr;
  std::optional<Smoothing> smoothing_;
  Painted latest_;
  bool is_painted_ = false;  ///< Whether latest_ shows all that is known of the present.
  Painted earlier_;          ///< Of another view or time, to show until there is better.
};

}  // namespace swingmap
