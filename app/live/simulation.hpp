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
struct MapRequest {
  std::shared_ptr<const Plan> plan;
  double time = 0;
  /// Time runs smoothly while this stays the same, and jumps when it changes.
  long seeks = 0;
  bool has_history = false;  ///< See HistoryField.
  Pluck pluck;
  long openings = 0;  ///< Of scenes. A history does not carry over from one to the next.
  Presentation presentation;

  bool operator==(const MapRequest&) const = default;
};

/// What it wants read back from the engine, which happens on the engine's thread.
struct Readback {
  std::optional<Cell> hovered;
  bool values = false;
  bool colours = false;
  long checks = 0;  ///< When this changes, the engine makes sure that its memory is still there.

  bool operator==(const Readback&) const = default;
};

/// What there is to see so far.
struct MapFrame {
  MapRequest request;  ///< Its time is the one really shown.
  Picture picture;
  Size grid;  ///< See MovingField for this and the next few.
  double exact_share = 0;
  std::optional<double> smoothing;
  SurveyStatus survey;
  std::size_t blown_up = 0;
  bool is_flat = false;

  // These are there if they were asked for.
  std::optional<CellValues> hovered;
  std::shared_ptr<const Field> values;
  std::shared_ptr<const Image> colours;  ///< A pixel for each of the plan's cells.

  double steps = 0;  ///< Pendulum-steps taken since the simulation began.
  std::string engine;
  std::string remark;
  std::string error;        ///< If set, there is nothing else.
  bool needs_room = false;  ///< The error is that memory ran out.

  [[nodiscard]] const Plan& plan() const { return *request.plan; }
  [[nodiscard]] double time() const { return request.time; }
  [[nodiscard]] bool is_complete() const { return exact_share == 1; }
};

/// Runs a MovingField on its own thread, so that input never waits. It sleeps when idle.
class Simulation {
 public:
  /// `on_frame` is called on that thread whenever there is a new MapFrame.
  Simulation(GlOpener open_gl, std::function<void()> on_frame);

  void request(const MapRequest& request, const Readback& readback);
  /// Null at first.
  [[nodiscard]] std::shared_ptr<const MapFrame> latest() const;

 private:
  void run(const std::stop_token& stop, GlOpener open_gl);
  void publish(std::shared_ptr<const MapFrame> frame);

  std::function<void()> on_frame_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  MapRequest request_;
  Readback readback_;
  std::shared_ptr<const MapFrame> frame_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace swingmap
