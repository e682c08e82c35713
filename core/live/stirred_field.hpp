#pragma once

#include "core/live/moving_field.hpp"

namespace swingmap {

/// A state map with a history. Its pendulums go on from where they are when the parameters change,
/// so it steps as a whole, and can go back only to the start.
class StirredField final : public MovingField {
 public:
  /// The pendulums start again only if the plan has other cells or starts.
  void show(std::shared_ptr<const Plan> plan) override;
  /// There is nothing to match, so another engine may carry on.
  void forget() override {}
  void jump_to(double time) override;
  void play_toward(double time, Engine& engine, double seconds) override;
  void catch_up(Engine& engine, double seconds) override;

  [[nodiscard]] const Field& field() const override { return field_; }
  [[nodiscard]] double time() const override { return time_; }
  [[nodiscard]] double exact_share() const override { return is_stale_ ? 0 : 1; }

 private:
  std::shared_ptr<const Plan> plan_;
  Batch batch_;  ///< Empty when the pendulums are to start again.
  Field field_;
  double time_ = 0;
  double owed_ = 0;  ///< Seconds that the pendulums are behind time_.
  bool has_new_constants_ = false;
  bool is_stale_ = true;
};

}  // namespace swingmap
