#pragma once

#include <memory>

#include "core/compute/runs/sites.hpp"

namespace swingmap {

/// How far the full-precision work on a deep view has got.
struct SurveyStatus {
  double share = 1;  ///< Of what the time last asked for needs; 1 if there is none to do.
  double time = 0;   ///< Up to which it is done.
  bool doubtful = false;
};

/// A map that follows the window's plan and clock in short slices of work.
class MovingField {
 public:
  MovingField() = default;
  MovingField(const MovingField&) = delete;
  MovingField& operator=(const MovingField&) = delete;
  virtual ~MovingField() = default;

  /// The plan's scene gives the timeline's end; its time is not used.
  virtual void show(std::shared_ptr<const Plan> plan) = 0;
  /// Called before show() when the engine changes, since engines round differently.
  virtual void forget() = 0;
  virtual void jump_to(double time) = 0;
  /// Moves toward a later time, as far as about `seconds` of work go.
  virtual void play_toward(double time, Engine& engine, double seconds) = 0;
  /// Spends about `seconds` on cells that are not yet at the present time.
  virtual void catch_up(Engine& engine, double seconds) = 0;

  /// Only a coupled field feels it.
  virtual void pluck(const Pluck& /*pluck*/) {}

  [[nodiscard]] virtual const Field& field() const = 0;
  [[nodiscard]] virtual double time() const = 0;
  [[nodiscard]] virtual double exact_share() const = 0;
  [[nodiscard]] virtual SurveyStatus survey_status() const { return {}; }
  [[nodiscard]] bool is_complete() const { return exact_share() == 1; }
  [[nodiscard]] const StepMeter& meter() const { return meter_; }

 protected:
  StepMeter meter_;
};

}  // namespace swingmap
