#include "core/physics/systems/typed_model.hpp"

#include <cmath>
#include <deque>
#include <mutex>

#include "core/base/angles.hpp"
#include "core/base/big.hpp"
#include "core/physics/systems/energy_bounds.hpp"
#include "core/physics/systems/frequency_estimator.hpp"
#include "core/physics/systems/timetable.hpp"

namespace swingmap {
namespace {

constexpr double usual_span = 4;
constexpr double usual_span_of_turning = 20;

/// Owns all that its model points to.
class TypedModel {
 public:
  explicit TypedModel(const SystemText& text)
      : system_(text), frequency_(system_), timetable_(system_), model_(parts()) {}

  [[nodiscard]] Model& model() { return model_; }

 private:
  std::string_view kept(std::string text) { return texts_.emplace_back(std::move(text)); }

  void add_variable(Variable variable) {
    if (const auto found = system_.outline.ranges.find(variable.name);
        found != system_.outline.ranges.end()) {
      variable.span = found->second[1].value() - found->second[0].value();
      variable.middle = found->second[0].value() + variable.span / 2;
    }
    // With no range given, a parameter's slider runs from 0 to twice its default, or else to 1.
    const double middle = variable.middle.value_or(Number::parse(variable.default_text).value());
    const bool is_parameter = variables_.size() >= system_.outline.state.size();
    variable.slider = is_parameter && middle == 0 && !variable.middle
                          ? std::array{0.0, 1.0}
                          : std::array{middle - variable.span / 2, middle + variable.span / 2};
    variable.is_used = !is_parameter || system_.used_names.contains(std::string(variable.name));
    variables_.push_back(variable);
  }

  void list_variables() {
    const Outline& outline = system_.outline;
    for (std::size_t i = 0; i < outline.state.size(); ++i) {
      const Outline::StateVariable& own = outline.state[i];
      const Outline::StateVariable& place = outline.state[own.is_speed ? i - 1 : i];
      const Quantity plain = system_.is_symmetric ? Quantity::speed : Quantity::offset;
      add_variable(
          {own.name, own.is_speed ? kept(place.name + "′") : own.name, own.is_angle ? "rad" : "",
           own.is_angle ? Quantity::angle : plain, "0",
           own.is_angle ? two_pi : (place.is_angle ? usual_span_of_turning : usual_span),
           kept(fmt::format("Start {} of {}", own.is_speed ? "speed" : "value", place.name))});
    }
    for (const auto& [name, value] : outline.parameters) {
      add_variable({name, name, "", Quantity::offset, value.text(),
                    value.value() == 0 ? 2 : 2 * std::abs(value.value()),
                    name == "t" ? "What t is at the start" : "A parameter of the equations"});
    }
    if (variables_.size() == 1)
      add_variable({variables_[0].name == "unused" ? "spare" : "unused", "(no effect)", "",
                    Quantity::offset, "0", 2, "A map needs a second axis"});
  }

  /// In two figures, from an ordinary state, so that it stays the same all over the map.
  double natural_time(const Values& values) const {
    const Constants constants = system_.constants(values.data() + system_.outline.state.size());
    const std::scoped_lock lock(mutex_);
    if (constants != last_constants_) {
      last_time_ =
          Number::parse(
              fmt::format("{:.1e}",
                          1.5 / frequency_.rate(constants, system_.ordinary_state(0).data(), 0.5)))
              .value();
      last_constants_ = constants;
    }
    return last_time_;
  }

  ModelAbilities abilities() {
    const std::size_t n = system_.outline.state.size();
    ModelAbilities made{.switches = timetable_.switches(),
                        .escape = system_.escape ? &*system_.escape : nullptr,
                        .formula = system_.formula ? &*system_.formula : nullptr,
                        .text = &system_.text};
    made.check_parameters = [this, n](const Values& values) {
      system_.check_parameters(values.data() + n);
    };
    made.check_start = [this](const Values& values) { system_.check_start(values); };
    made.reverses = [this](const Constants& k) { return reverses_in_time(system_, k); };
    made.sampled_bounds = [this](const Constants& k, const double* state) {
      return sampled_bounds_of(system_, k, state);
    };
    if (system_.figure)
      made.drawing = {system_.shapes, [this](const Expr* state, const Exprs& k, const Expr& time) {
                        return (*system_.figure)(k, state, time);
                      }};
    made.is_lossy = [this](const Constants& k) { return gains_or_loses_energy(system_, k); };
    made.natural_time = [this](const Values& values) { return natural_time(values); };
    made.frequency = [this](const Constants& k, const double* state) {
      return std::max(frequency_.rate(k, state, 0.97), 2 / timetable_.shortest_spell(k));
    };

    made.drive_period = [this, n](const Values& values) {
      return timetable_.period(system_.constants(values.data() + n));
    };
    if (!system_.energy) return made;
    made.energy = [this](const Constants& k, const double* state, double time) {
      return (*system_.energy)(k, state, time)[0];
    };
    made.energy_graph = [this](const Exprs& k, const Expr* state, const Expr& time) {
      return (*system_.energy)(k, state, time)[0];
    };
    made.energy_scale = [this](const Constants& k, const double* state) {
      return energy_scale_of(system_, k, state);
    };
    return made;
  }

  ModelParts parts() {
    list_variables();
    const std::size_t n = system_.outline.state.size();
    const std::string name = trimmed(system_.text[SystemText::name]);
    // Its name goes into messages.
    const std::string quoted = in_quotes(name);
    ModelParts made{
        .name = name.empty() ? "Typed system" : kept(quoted.substr(1, quoted.size() - 2)),
        .summary = "your own equations",
        .variables = variables_,
        .state_size = n,
        .shown_size = n,
        .constant_count = system_.constant_count,
        .symmetric = system_.is_symmetric,
        .depends_on_time = system_.depends_on_time,
        .may_jump = system_.may_jump,
        .energy_repeats = system_.energy_repeats,
        .energy_shows_errors = system_.energy_shows_errors,
        .keeps_case = true,
        .operations = system_.operations,
        .has = abilities()};
    made.title = made.name;
    for (std::size_t i = 0; i < n; ++i) {
      made.speeds.push_back(system_.outline.has_speed(i) ? std::optional(i + 1) : std::nullopt);
      if (!system_.outline.state[i].is_speed) made.watched.push_back(i);
    }
    made.default_axes = {variables_[0].name,
                         variables_[made.watched.size() > 1 ? made.watched[1] : 1].name};
    made.dynamics.rates = [this, n](const Instant& at) {
      const Exprs found = (*system_.rates)(at.constants, at.state.data(), at.time);
      return Rates{slice(found, 0, n), found.back()};
    };
    made.in_doubles.constants = [this, n](const double* values, double* constants) {
      std::ranges::copy(system_.constants(values + n), constants);
      return true;
    };
    made.exactly.constants = [this, n](const Big* values, Big* constants) {
      system_.constants(values + n, constants);
      return true;
    };
    made.as_graphs.constants = [this, n](const Expr* values, Expr* constants) {
      std::ranges::copy(system_.constants(values + n), constants);
      return true;
    };
    return made;
  }

  System system_;
  FrequencyEstimator frequency_;
  Timetable timetable_;
  std::deque<std::string> texts_;
  std::vector<Variable> variables_;
  mutable std::mutex mutex_;
  mutable Constants last_constants_;
  mutable double last_time_ = 1;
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
