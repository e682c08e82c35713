#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "app/live/moving_field.hpp"
#include "core/compute/choice/engine_pool.hpp"

namespace swingmap {

/// What the window wants to see.
struct Wish {
  std::shared_ptr<const Plan> plan;
  double time = 0;
  /// Time runs smoothly while this stays the same, and jumps when it changes.
  long seeks = 0;
  bool has_history = false;  ///< See HistoryField.
  Pluck pluck;
  long openings = 0;  ///< Of scenes. A history does not carry over from one to the next.

  bool operator==(const Wish&) const = default;
};

/// What there is to see so far.
struct Sight {
  Wish wish;  ///< Its time is the one really shown.
  Field field;
  double exact_share = 0;
  SurveyStatus survey;
  std::size_t blown_up = 0;
  double steps = 0;  ///< Pendulum-steps taken since the simulation began.
  std::string engine;
  std::string remark;
  std::string error;        ///< If set, the field is empty.
  bool needs_room = false;  ///< The error is that memory ran out.

  [[nodiscard]] bool is_complete() const { return exact_share == 1; }
};

/// Runs a MovingField on its own thread, so that input never waits. It sleeps when there is no
/// work.
class Simulation {
 public:
  /// `on_sight` is called on that thread whenever there is a new Sight.
  Simulation(GlOpener open_gl, std::function<void()> on_sight);

  void request(const Wish& wish);
  /// Null at first.
  [[nodiscard]] std::shared_ptr<const Sight> latest() const;

 private:
  void run(const std::stop_token& stop, GlOpener open_gl);
  void publish(std::shared_ptr<const Sight> sight);

  std::function<void()> on_sight_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  Wish wish_;
  std::shared_ptr<const Sight> sight_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace swingmap
