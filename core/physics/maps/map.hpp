#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/physics/integrators/adaptive_record.hpp"
#include "core/physics/integrators/events.hpp"
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

/// The differences, in radians or Units, at which a twin has parted and a run is no longer trusted.
inline constexpr double parting_gap = 1;
inline constexpr double trust_gap = 0.1;
/// A tangent that grows past this is divided by it. It is a power of two, so that rescaling is
/// exact, and small enough to square in float.
inline constexpr double tangent_rescale = 65536;

/// The survival map's rule: a start has shown itself chaotic once the integral over time of its
/// nudge's square, taken across its path, passes this. On a regular orbit a nudge grows in
/// proportion to the time, so the limit allows for that.
template <class T>
T survival_limit(const Model& model, const Units& units, const T& time) {
  constexpr double growth = 1000;
  const T age = 1 + time * (1 / units.short_run());
  return growth * growth * static_cast<double>(model.watched.size()) * units.short_run() *
         (age * age * age);
}

/// What maps::shore gives a start that is still regular, with this integral: from −1 to 0.
template <class T>
T calm_value(const Model& model, const Units& units, const T& sum, const T& time) {
  using std::sqrt;
  return -sqrt(sum / survival_limit(model, units, time));
}

/// A run of numbers in a record, which is all that an engine keeps of a pendulum. Its kind says how
/// it starts and what a mirror does to it.
enum class Part {
  none,
  state,
  twin,         ///< A second state, which starts the same.
  nudged_twin,  ///< One that starts a little way along Model::nudge_along().
  tangent,      ///< Starts as that nudge.
  turns,        ///< One count for each angle.
  sum,          ///< One number, from 0.
  skip,         ///< The scene's transient, in seconds.
  clock,        ///< See Map::stepped().
};

inline bool is_state(Part part) {
  return part == Part::state || part == Part::twin || part == Part::nudged_twin;
}

inline std::size_t size_of(Part part, const Model& model) {
  if (part == Part::none) return 0;
  if (part == Part::turns) return model.angles.size();
  return part == Part::sum || part == Part::skip || part == Part::clock ? 1 : model.state_size;
}

/// One step of the states of a map that waits for an event, whether or not that comes.
struct EventStep {
  Exprs states;
  Expr overshoot;  ///< Positive if the event has come.
  /// Three for each arm: at the step's start, where the arm turns round, and at its end. The event
  /// comes if either of the last two differs in sign from the first.
  Exprs marks;
  /// The share of the step by which the event, if it came, had come.
  Expr peak_share = 1;
  Expr doubt = -1;   ///< The largest hidden_peak().
  Expr outcome = 0;  ///< Which way it has come about, if there are several.
};

/// A record that is ready to be read.
struct Reading {
  const Model& model;
  const double* record;
  double time;
  const Units& units;
  /// These take some work, so they are found only on request.
  std::function<Constants()> constants;
  std::function<State()> start;
};

/// The same for a graph, which an engine runs where the records lie.
struct GraphReading {
  const Model& model;
  Exprs record;
  Exprs constants;
  Exprs baseline;  ///< See Map::baseline.
  Expr time;
  const Units& units;
};

/// What a map's default colours may go by.
struct SceneScales {
  double tick;  ///< The natural unit of time.
  double end;   ///< The latest time shown.
  Bounds bounds;
};

/// What each pixel shows, from the record's layout to the colour key. Work folders store records,
/// so a released map's layout must stay as it is.
struct Map {
  enum class Shows { number, label, number_and_label, state, turns, state_and_number };
  enum class Needs { nothing, angles, energy, escape, exits, formula };
  struct Range {
    double low = 0;
    double high = 1;
    bool log = false;
  };

  std::string_view name;
  std::string_view title;
  std::string_view help;
  std::string_view quantity;  ///< For the key and the hover read-out.
  std::string_view unit;
  std::string_view key_title;  ///< If the quantity and unit are too long for the key.
  std::string_view never;      ///< What +inf means, for a map that can give it.

  std::array<Part, 4> record{Part::state};
  /// A map has one of these two: the record after a step, or a step toward its event.
  Exprs (*step)(const Stepper&, const Exprs& record) = nullptr;
  EventStep (*event)(const Stepper&, const Exprs& states) = nullptr;
  /// For an event map, adjusts a start, and says whether the event can come at all.
  bool (*ready)(const Model&, const Constants&, double h, double* state) = nullptr;
  bool may_come_at_once = false;  ///< The event has come if its condition holds at the start.
  bool may_be_brief = false;      ///< A fixed step could pass over it.
  Needs needs = Needs::nothing;   ///< Of a model.
  Shows shows = Shows::number;
  /// The number. For an event map, it stands in for +inf while the event has not come.
  double (*measure)(const Reading&) = nullptr;
  Expr (*measure_graph)(const GraphReading&) = nullptr;  ///< The same, closely enough to colour it.
  /// What the number needs to know of a pendulum's start, if anything.
  std::array<double, 2> (*baseline)(const Model&, const Constants&, const double* start) = nullptr;
  bool symmetric = true;      ///< Mirror-image starts give the same or the mirrored value.
  bool needs_double = false;  ///< In float it would show only rounding.

  bool shows_errors = false;    ///< It is there to show drift, which then needs no warning.
  bool counts_springs = false;  ///< In a coupled field, a cell shares in the springs' energy.
  bool has_outcomes = false;    ///< Its starts fall into a few kinds, with boundaries between them.
  /// Its time is a depth, like a fractal program's count of iterations, and so follows the view.
  bool deepens = false;
  bool has_classic_bands = false;  ///< The classic palette's key counts natural times.
  std::string_view palette;
  Range (*range)(const SceneScales&) = nullptr;

  /// What is computed in its place for such a scene; null if it can't be shown so.
  const Map* after_a_transient = nullptr;
  const Map* in_a_volume = nullptr;
  const Map* when_faded = nullptr;
  const Map* when_drawn = nullptr;

  [[nodiscard]] bool is_state() const { return shows == Shows::state; }
  /// Whether each cell has its attractor's number, which the host fills in.
  [[nodiscard]] bool has_labels() const { return shows == Shows::label; }
  /// Whether each cell has its event's time, and then its EventStep::outcome.
  [[nodiscard]] bool has_exits() const { return shows == Shows::number_and_label; }
  [[nodiscard]] std::string_view unit_for(const Model& model) const {
    return unit == "J" ? model.energy_unit() : unit;
  }

  /// Such a map retires a pendulum once its event has come.
  [[nodiscard]] bool has_event() const { return event != nullptr; }
  [[nodiscard]] bool has(Part part) const { return std::ranges::count(record, part) > 0; }
  [[nodiscard]] std::size_t record_size(const Model& model) const {
    std::size_t size = 0;
    for (const Part part : record) size += size_of(part, model);
    return size;
  }

  [[nodiscard]] bool gives_state() const {
    return shows == Shows::state || shows == Shows::state_and_number;
  }
  /// The number of values in each cell.
  [[nodiscard]] std::size_t channels(const Model& model) const {
    if (gives_state()) return model.shown_size + (shows == Shows::state ? 0 : 1);
    if (has_exits()) return 2;
    return shows == Shows::turns ? model.angles.size() : 1;
  }
  /// What the model lacks for this map, and the remedy; empty if nothing.
  [[nodiscard]] std::string obstacle(const Model& model) const;
  /// Throws that as an InputError.
  void check(const Model& model) const;
  /// What one step does to a record. Every engine runs exactly this.
  [[nodiscard]] Exprs stepped(const Stepper& stepper, const Exprs& numbers) const;
  /// An adaptive method's try at that, for a record without its clock.
  [[nodiscard]] adaptive::Attempt attempt(Stepper stepper, const Exprs& numbers) const;
};

/// The step of a map whose record is just the state.
Exprs step_state(const Stepper& stepper, const Exprs& state);

/// The state and a tangent, in the variables' units, after a step. If the tangent's error has any
/// `weight`, an adaptive step has to suit it too, even if the state rests.
Exprs step_with_tangent(const Stepper& stepper, const Exprs& state, const Exprs& tangent,
                        double weight);

/// Of a record of maps::faded: whether the logarithm of its growth is past this, give or take ½.
bool has_grown_past(const Model& model, const double* record, double growth);
/// Multiplies that logarithm by a factor, and leaves the state as it is.
void scale_growth(const Model& model, double* record, double factor);

/// Every map, the default first. Options and panels follow this list.
namespace maps {
extern const Map state, survival, flip, lyapunov, divergence, energy_error, horizon, winding,
    energy, attractor, escape, exit, formula;
inline constexpr std::array all{&state,        &survival, &flip,    &lyapunov, &divergence,
                                &energy_error, &horizon,  &winding, &energy,   &attractor,
                                &escape,       &exit,     &formula};
/// The Lyapunov map of a scene that skips a transient.
extern const Map late_lyapunov;
/// The formula map of a model that gathers its formula over time.
extern const Map gathered;
/// What a volume is drawn from: the state, and the Lyapunov exponent. Users never name it.
extern const Map voxels;
/// What a faded picture is drawn from: the state, and the logarithm of how much a nudge has grown.
extern const Map faded;
/// What the survival map is drawn from. See calm_value().
extern const Map shore;
}  // namespace maps

/// Of those that the model has, whatever its values.
std::vector<std::string_view> map_names(const Model& model);
std::vector<std::string_view> map_names();
/// Throws InputError for an unknown name.
const Map* find_map(std::string_view name);

}  // namespace swingmap
