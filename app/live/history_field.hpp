#pragma once

#include "app/live/moving_field.hpp"

namespace swingmap {

/// A map that is stirred or coupled. Its pendulums go on from where they are when the parameters
/// change or they are plucked, so it steps as a whole, and can go back only by starting again.
class HistoryField final : public MovingField {
 public:
  using MovingField::MovingField;

  /// The pendulums start again only if the plan has other cells or starts.
  void show(std::shared_ptr<const Plan> plan, const Presentation& presentation) override;
  /// There is nothing to match, so another engine may carry on.
  bool move_to(Engine& engine) override;
  void jump_to(double time) override;
  void play_toward(double time, double seconds) override;
  void catch_up(double seconds) override;
  void pluck(const Pluck& pluck) override;
  Picture picture(bool every_cell) override;

  [[nodiscard]] Field values() const override {
    return ensemble_->values(ensemble_->area(), nullptr);
  }
  [[nodiscard]] CellValues values_of(Cell cell) const override {
    return {cell, ensemble_->values({cell, {1, 1}}, nullptr).values, true};
  }
  [[nodiscard]] std::size_t count_blown_up() const override {
    return ensemble_->count_blown_up(ensemble_->area());
  }
  [[nodiscard]] double exact_share() const override;
  [[nodiscard]] Size grid_size() const override { return plan_->size(); }

 private:
  [[nodiscard]] double reached() const { return static_cast<double>(step_) * plan_->dt.value(); }
  void restart();
  void hold_pluck();

  std::optional<Ensemble> ensemble_;
  std::int64_t step_ = 0;
  Picture picture_;  ///< Empty when it is out of date.
  Pluck pluck_;
  std::optional<State> held_from_;  ///< The plucked cell's state when it was taken hold of.
  bool must_hold_ = false;
  bool is_stale_ = true;
};

/// Whether a field with a history can go on from one plan to the other.
bool same_starts(const Plan& a, const Plan& b);

}  // namespace swingmap
