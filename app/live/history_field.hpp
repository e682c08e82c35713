#pragma once

#include "app/live/moving_field.hpp"

namespace swingmap {

/// A map that is stirred or coupled. Its pendulums go on from where they are when the parameters
/// change or they are plucked, so it steps as a whole, and can go back only by starting again.
class HistoryField final : public MovingField {
 public:
  /// The pendulums start again only if the plan has other cells or starts.
  void show(std::shared_ptr<const Plan> plan) override;
  /// There is nothing to match, so another engine may carry on.
  void forget() override {}
  void jump_to(double time) override;
  void play_toward(double time, Engine& engine, double seconds) override;
  void catch_up(Engine& engine, double seconds) override;
  void pluck(const Pluck& pluck) override;

  [[nodiscard]] const Field& field() const override { return field_; }
  [[nodiscard]] double time() const override { return time_; }
  [[nodiscard]] double exact_share() const override;

 private:
  [[nodiscard]] double affordable_steps(double seconds) const;
  [[nodiscard]] double reached() const;

  std::shared_ptr<const Plan> plan_;
  Batch batch_;  ///< Empty when the pendulums are to start again.
  Field field_;
  double time_ = 0;
  Pluck pluck_;
  std::optional<State> held_from_;  ///< The plucked cell's state when it was taken hold of.
  bool must_hold_ = false;
  bool has_new_constants_ = false;
  bool is_stale_ = true;
};

/// Whether a field with a history can go on from one plan to the other.
bool same_starts(const Plan& a, const Plan& b);

}  // namespace swingmap
