#include "core/physics/systems/typed_model.hpp"

#include <cmath>
#include <deque>
#include <functional>
#include <mutex>

#include "core/base/angles.hpp"
#include "core/base/big.hpp"
#include "core/base/recent.hpp"
#include "core/physics/integrators/pulses.hpp"
#include "core/physics/integrators/resets.hpp"
#include "core/physics/systems/estimates.hpp"
#include "core/physics/systems/scales.hpp"
#include "core/physics/systems/timetable.hpp"

namespace swingmap {
namespace {

constexpr double usual_span = 4;
constexpr double usual_span_of_turning = 20;

/// Owns all that its model points to.
class TypedModel : public System {
 public:
  explicit TypedModel(const SystemText& its_text)
      : System(its_text),
        scales_(*this),
        pulses_(slice(rates->results(), 0, state_size), state_size, false),
        timetable_(*this),
        model_(completed()) {}

  [[nodiscard]] Model& model() { return model_; }

 private:
  std::string_view kept(std::string words) { return texts_.emplace_back(std::move(words)); }

  void add_variable(Variable variable) {
    if (const auto found = outline.ranges.find(variable.name); found != outline.ranges.end()) {
      variable.span = found->second[1].value() - found->second[0].value();
      variable.middle = found->second[0].value() + variable.span / 2;
    }
    if (const auto found = outline.labels.find(variable.name); found != outline.labels.end())
      variable.label = found->second;
    if (const auto found = outline.units.find(variable.name);
        found != outline.units.end() && !variable.is_angle())
      variable.unit = found->second;
    // With no range given, a parameter's slider runs from 0 to twice its default, or else to 1.
    const double middle = variable.middle.value_or(Number::parse(variable.default_text).value());
    const bool is_parameter = variables_.size() >= state_size;
    variable.slider = is_parameter && middle == 0 && !variable.middle
                          ? std::array{0.0, 1.0}
                          : std::array{middle - variable.span / 2, middle + variable.span / 2};
    variable.is_used = !is_parameter || used_names.contains(std::string(variable.name));
    variables_.push_back(variable);
  }

  void list_variables() {
    for (std::size_t i = 0; i < outline.state.size(); ++i) {
      const Outline::StateVariable& own = outline.state[i];
      const Outline::StateVariable& place = outline.state[own.is_speed ? i - 1 : i];
      const auto given = outline.units.find(place.name);
      const std::string_view unit =
          own.is_speed && given != outline.units.end() ? kept(given->second + "/s") : "";
      const Quantity plain = symmetric ? Quantity::speed : Quantity::offset;
      add_variable(
          {own.name, own.is_speed ? kept(fmt::format("{}′", variables_.back().label)) : own.name,
           own.is_angle ? "rad" : unit, own.is_angle ? Quantity::angle : plain, "0",
           own.is_angle ? two_pi : (place.is_angle ? usual_span_of_turning : usual_span),
           kept(fmt::format("Start {} of {}", own.is_speed ? "speed" : "value", place.name))});
    }
    for (const auto& [own_name, value] : outline.parameters) {
      add_variable({own_name, own_name, "", Quantity::offset, value.text(),
                    value.value() == 0 ? 2 : 2 * std::abs(value.value()),
                    own_name == "t" ? "What t is at the start" : "A parameter of the equations"});
    }
    if (variables_.size() == 1)
      add_variable({variables_[0].name == "unused" ? "spare" : "unused", "(no effect)", "",
                    Quantity::offset, "0", 2, "A map needs a second axis"});
  }

  [[nodiscard]] Constants constants_of(const Values& values) const {
    return constants(values.data() + state_size);
  }

  /// In two figures, from an ordinary state, so that it stays the same all over the map.
  [[nodiscard]] double natural_time(const Values& values, const Units& units) const {
    const double rate = scales_.rate(constants_of(values), ordinary_state(0, units).data(), 0.5);
    return rate > 0 ? Number::parse(fmt::format("{:.1e}", 1.5 / rate)).value() : units.time;
  }

  void add_abilities() {
    has.jumps = jumps->exist() ? &*jumps : nullptr;
    has.pulses = pulses_.exist() ? &pulses_ : nullptr;
    if (escape)
      has.escape_pulses = &escape_pulses_.emplace(slice(escape->results(), 0, 1), state_size, true);
    if (events) has.resets = &resets_.emplace(events->results(), state_size);
    has.exit = exit ? &*exit : nullptr;
    has.escape = escape ? &*escape : nullptr;
    has.formula = formula ? &*formula : nullptr;
    has.text = &text;
    has.check_parameters = [this](const Values& values) {
      check_parameters(values.data() + state_size);
    };
    has.check_start = [this](const Values& values) { check_start(values); };
    has.reverses = std::bind_front(reverses_in_time, std::cref(*this));
    has.sampled_bounds = std::bind_front(sampled_bounds_of, std::cref(*this));
    has.is_lossy = std::bind_front(gains_or_loses_energy, std::cref(*this));
    if (figure)
      has.drawing.graph = [this](const Expr* state, const Exprs& k, const Expr& time) {
        return (*figure)(k, state, time);
      };
    has.natural_time = [this](const Values& values, const Units& units) {
      return times_.get({constants_of(values), units}, [&] { return natural_time(values, units); });
    };
    has.units = [this](std::span<const Values> starts, double seconds) {
      return units_.get({{starts.begin(), starts.end()}, seconds},
                        [&] { return scales_.units(starts, seconds); });
    };
    has.frequency = [this](const Constants& k, const double* state) {
      return std::max(scales_.rate(k, state, 0.97), 2 / timetable_.shortest_spell(k));
    };
    has.drive_period = [this](const Values& values) {
      const Constants k = constants_of(values);
      return periods_.get(k, [&] { return timetable_.period(k); });
    };
    if (!energy) return;
    const auto energy_at = [this](const auto& k, const auto* state, const auto& time) {
      return (*energy)(k, state, time)[0];
    };
    has.energy = energy_at;
    has.energy_graph = energy_at;
    has.energy_scale = std::bind_front(energy_scale_of, std::cref(*this));
  }

  const ModelParts& completed() {
    list_variables();
    add_abilities();
    const std::string typed_name = trimmed(text[SystemText::name]);
    // Its name goes into messages.
    const std::string quoted = in_quotes(typed_name);
    title = name = typed_name.empty() ? "Typed system" : kept(quoted.substr(1, quoted.size() - 2));
    summary = "your own equations";
    variables = variables_;
    keeps_case = true;
    for (std::size_t i = 0; i < state_size; ++i) {
      speeds.push_back(outline.has_speed(i) && !outline.state[i].is_speed ? std::optional(i + 1)
                                                                          : std::nullopt);
      if (!outline.state[i].is_speed) watched.push_back(i);
    }
    default_axes = {variables[0].name, variables[watched.size() > 1 ? watched[1] : 1].name};
    dynamics.rates = [this](const Instant& at) {
      const Exprs found = (*rates)(at.constants, at.state.data(), at.time);
      return Rates{slice(found, 0, state_size), found.back()};
    };
    const auto write_constants = [this](const auto* values, auto* found) {
      std::ranges::move(constants(values + state_size), found);
      return true;
    };
    in_doubles.constants = write_constants;
    exactly.constants = write_constants;
    as_graphs.constants = write_constants;
    return *this;
  }

  ScaleFinder scales_;
  Pulses pulses_;
  std::optional<Pulses> escape_pulses_;
  std::optional<Resets> resets_;
  Timetable timetable_;
  std::deque<std::string> texts_;
  std::vector<Variable> variables_;
  RecentAnswers<std::pair<Constants, Units>, double> times_;
  RecentAnswers<std::pair<std::vector<Values>, double>, Units> units_;
  RecentAnswers<Constants, std::optional<double>> periods_;
  Model model_;
};

}  // namespace

ModelRef typed_model(const SystemText& text) {
  // A script that calls again and again with a few systems should not derive them each time.
  constexpr std::size_t most_recent = 8;
  static std::mutex mutex;
  static std::map<SystemText, std::weak_ptr<TypedModel>> living;
  static std::deque<std::shared_ptr<TypedModel>> recent;
  const std::scoped_lock lock(mutex);
  std::erase_if(living, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<TypedModel> typed = living[text].lock();
  if (!typed) {
    living[text] = typed = std::make_shared<TypedModel>(text);
    typed->model().owner = typed;
  }
  std::erase(recent, typed);
  recent.push_back(typed);
  if (recent.size() > most_recent) recent.pop_front();
  return &typed->model();
}

}  // namespace swingmap
