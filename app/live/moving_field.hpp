#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/compute/engines/engine.hpp"
#include "core/compute/resident/burst_runner.hpp"
#include "core/compute/runs/sites.hpp"
#include "core/output/draw/miniatures.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// Colours that stay with the engine that painted them. The window may draw them, and may let go of
/// them on its own thread.
struct Picture {
  std::shared_ptr<const Planes> colours;  ///< Null if there is nothing to draw.
  Region region;
  bool is_stand_in = false;  ///< It has fewer cells than its plan, so it is best drawn smoothed.
  int samples = 1;           ///< Along each side of a cell, where all of it has that many.
};

/// Lends out planes for pictures, and takes them back from any thread. A picture is thus never
/// painted over while it is shown, and steady playback allocates nothing.
class PicturePool {
 public:
  std::shared_ptr<Planes> take(Engine& engine, Size size);

 private:
  struct Shelf {
    std::mutex mutex;
    std::vector<std::unique_ptr<Planes>> spares;
  };

  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

struct Sounding;

/// How far the full-precision work on a deep view has got.
struct SurveyStatus {
  double share = 1;  ///< Of what the time last asked for needs; 1 if there is none to do.
  double time = 0;   ///< Up to which it is done.
  bool doubtful = false;
  std::shared_ptr<const Sounding> sounding = nullptr;  ///< Of a survival map, once it has one.
};

/// The part of the plane that the window shows, and its size there.
struct Viewport {
  Region region;
  Size pixels;

  bool operator==(const Viewport&) const = default;
};

/// How a map is to be shown.
struct Presentation {
  std::shared_ptr<const Colouring> colouring;  ///< Null if the window draws it from its values.
  std::optional<Viewport> miniatures;          ///< Set if cells are drawn as pendulums.
  /// The plan has a cell for each pixel. Fewer may be played, and more are added at rest.
  bool is_automatic = false;
  double speed = 0;       ///< Simulated seconds a second; 0 at rest.
  bool is_exact = false;  ///< Its numbers are wanted, so no cell may take Shortcuts.

  bool operator==(const Presentation&) const = default;
};

/// One cell's values.
struct CellValues {
  Cell cell;
  std::vector<double> values;
  bool is_exact = false;  ///< Otherwise they are those of a pendulum nearby, or `pending`.
};

/// A map that follows the window's plan and clock in short slices of work. Its pendulums and its
/// pictures stay with the engine, which must outlive it.
class MovingField {
 public:
  explicit MovingField(Engine& engine) : engine_(&engine) {}
  MovingField(const MovingField&) = delete;
  MovingField& operator=(const MovingField&) = delete;
  virtual ~MovingField() = default;

  /// The plan's scene gives the timeline's end; its time is not used.
  virtual void show(std::shared_ptr<const Plan> plan, const Presentation& presentation) = 0;
  /// Says whether it can go on with another engine.
  virtual bool move_to(Engine& /*engine*/) { return false; }
  virtual void jump_to(double time) = 0;
  /// Moves toward a later time, as far as about `seconds` of work go.
  virtual void play_toward(double time, double seconds) = 0;
  /// Spends about `seconds` on cells that are not yet at the present time, or else on smoothing.
  virtual void catch_up(double seconds) = 0;
  /// Only a coupled field feels it.
  virtual void pluck(const Pluck& /*pluck*/) {}

  /// The best so far. With `every_cell` it has a pixel for each cell of the plan.
  virtual Picture picture(bool every_cell) = 0;

  // These read back from the engine.
  /// Those that have not caught up are `pending`.
  [[nodiscard]] virtual Field values() const = 0;
  [[nodiscard]] virtual CellValues values_of(Cell cell) const = 0;
  /// An estimate, if fewer cells are played than the plan has.
  [[nodiscard]] virtual std::size_t count_blown_up() const = 0;
  /// Whether it is known to show no detail.
  [[nodiscard]] virtual bool is_flat() const { return false; }

  /// The share of the view that is to catch up first.
  glm::dvec2 focus{0.5};

  [[nodiscard]] double time() const { return time_; }
  /// The cells that are computed at the present time, as a share of those that are wanted.
  [[nodiscard]] virtual double exact_share() const = 0;
  /// The share of the present round, while anti-aliasing samples are still to be added.
  [[nodiscard]] virtual std::optional<double> smoothing() const { return std::nullopt; }
  /// The cells that are being played, or caught up.
  [[nodiscard]] virtual Size grid_size() const = 0;
  [[nodiscard]] virtual SurveyStatus survey_status() const { return {}; }
  [[nodiscard]] bool is_complete() const { return exact_share() == 1; }
  [[nodiscard]] bool has_work() const { return !is_complete() || smoothing().has_value(); }
  [[nodiscard]] virtual double steps() const { return bursts_.steps(); }

 protected:
  /// Of an ensemble's settled part, and of its mirror image.
  Picture miniatures_of(const Ensemble& ensemble, const Area& settled);

  Engine* engine_;
  std::shared_ptr<const Plan> plan_;
  Presentation presentation_;
  double time_ = 0;
  BurstRunner bursts_;
  PicturePool pictures_;
  Miniatures miniatures_;
};

}  // namespace swingmap
