#include "core/physics/models/model.hpp"

#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/number.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

std::string in_ascii(std::string_view label) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  const std::initializer_list<Spelling> spellings{{"θ", "theta"}, {"ϑ", "theta"}, {"ω", "omega"},
                                                  {"₁", "1"},     {"₂", "2"},     {"₃", "3"},
                                                  {" ", "_"}};
  std::string plain = lower_case(trimmed(label));
  for (const auto& [sign, letters] : spellings) plain = replaced(plain, sign, letters);
  return plain;
}

std::string with_dots(std::string name) {
  for (const char* prime : {"'", "′", "’"}) name = replaced(name, prime, "_dot");
  return name;
}

}  // namespace

double angle_gap(const Model& model, const double* a, const double* b, const Units& units) {
  double widest = 0;
  for (const std::size_t i : model.watched) {
    const double gap = std::abs(model.variables[i].is_angle() ? wrapped(a[i] - b[i])
                                                              : (a[i] - b[i]) / units.of(i));
    if (std::isnan(gap)) return gap;
    widest = std::max(widest, gap);
  }
  return widest;
}

Model::Model(ModelParts parts) : ModelParts(std::move(parts)) {
  speeds.resize(state_size);
  for (std::size_t i = 0; i < state_size; ++i) {
    if (variables[i].is_angle()) angles.push_back(i);
  }
  if (watched.empty()) watched = angles;
  if (!watched.empty()) return;
  for (std::size_t i = 0; i < state_size; ++i) watched.push_back(i);
}

std::string Model::name_for(std::string_view typed) const {
  if (keeps_case) return with_dots(trimmed(typed));
  std::string plain = in_ascii(typed);
  for (const bool by_label : {false, true}) {
    for (const std::span<const Variable> table : {variables, lists}) {
      for (const Variable& variable : table) {
        if (in_ascii(by_label ? variable.label : variable.name) == plain)
          return std::string(variable.name);
      }
    }
  }
  return plain;
}

std::size_t Model::index_of(std::string_view variable) const {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].name == variable) return i;
  }
  if (keeps_case) {
    std::vector<std::string_view> names(variables.size());
    std::ranges::transform(variables, names.begin(), &Variable::name);
    const auto found = std::ranges::find(names, name_for(variable));
    if (found != names.end()) return found - names.begin();
    throw InputError(
        "this system has no variable or parameter {}. Capitals matter. Choose from: {}.",
        in_quotes(variable), fmt::join(names, ", "));
  }
  return find_named(fmt::format("variable of model '{}':", name), name_for(variable), variables);
}

double Model::derived(std::size_t variable, const Values& values) const {
  return in_doubles.derived ? in_doubles.derived(variable, values.data()) : nan;
}

Constants Model::constants(const Values& values) const {
  // One is needed to say that it can't exist.
  Constants result(std::max<std::size_t>(constant_count, 1));
  bool exists = true;
  for (std::size_t i = 0; i < variables.size(); ++i)
    exists &= variables[i].allows(values[i]) && !std::isnan(values[i]);
  exists = exists && in_doubles.constants(values.data(), result.data()) && all_finite(result);
  if (!exists) result.fill(nan);
  return result;
}

bool Model::is_lossy(const Constants& constants) const {
  return !has.is_lossy || has.is_lossy(constants);
}

double Model::energy(const Constants& constants, const double* state, double time) const {
  return has.energy ? has.energy(constants, state, time) : nan;
}

Bounds Model::bounds(const Constants& constants, const double* state) const {
  if (has.bounds) return has.bounds(constants, state);
  Bounds open = Bounds::unknown();
  if (has.energy_scale) open.energy_scale = has.energy_scale(constants, state);
  return open;
}

double Model::frequency(const Values& values) const {
  const Constants own = constants(values);
  const double found = has.frequency ? has.frequency(own, values.data()) : 0;
  return found > 0 ? found : bounds(own, values.data()).frequency;
}

Bounds Bounds::unknown() {
  const double infinity = std::numeric_limits<double>::infinity();
  return {.top_speed = infinity, .frequency = 1, .flip_energy = -infinity, .energy_scale = 1};
}

Arms Model::arms(const Values& values, const double* state) const {
  return has.arms ? has.arms(values, state) : Arms();
}

std::vector<Shape> Model::shapes(Values values, const Constants& constants, const State& state,
                                 double time) const {
  const Function& function = memo.get(0, [&] {
    const Exprs in = inputs(Op::lane, 0, variables.size() + constant_count + 1);
    return Function(
        has.drawing.graph(in.data(), slice(in, variables.size(), constant_count), in.back()),
        false);
  });
  std::copy_n(state.begin(), state_size, values.begin());
  Values x(Shape::numbers * has.drawing.kinds.size());
  function({values, {constants.data(), constant_count}, {&time, 1}}, x.data());
  std::vector<Shape> all;
  for (std::size_t i = 0; i < x.size(); i += Shape::numbers)
    all.push_back(
        {has.drawing.kinds[all.size()], {x[i], x[i + 1]}, {x[i + 2], x[i + 3]}, x[i + 4]});
  return all;
}

double Model::reach(const Values& values) const {
  double length = 0;
  double furthest = 0;
  glm::dvec2 joint(0);
  for (const Arm& arm : arms(values, values.data())) {
    furthest = std::max(furthest, length + glm::distance(joint, arm.centre));
    length += glm::distance(joint, arm.joint);
    joint = arm.joint;
  }
  return std::max(furthest, length) + (has.stretch ? has.stretch(values) : 0);
}

std::optional<glm::dvec2> Model::source(const Values& values) const {
  return has.source ? has.source(values) : std::nullopt;
}

double Model::natural_time(const Values& values, const Units& units) const {
  return has.natural_time ? has.natural_time(values, units) : 1;
}

Units Model::units(std::span<const Values> starts, double seconds) const {
  if (has.units) return has.units(starts, seconds);
  const auto is_usual = [](double time) {
    return !(time < 1e-4 || time > 100) || std::isinf(time);
  };
  const double tick = layout == Layout::pendulum ? natural_time(starts[0]) : 1;
  // With next to no gravity, its own speed sets the pace.
  if (is_usual(tick) || is_usual(1 / frequency(starts[0]))) return {};
  Units own{std::vector(state_size, 1.0), power_of_ten(tick, 1.0 / 8)};
  for (const auto& speed : speeds) {
    if (speed) own.state[*speed] = 1 / own.time;
  }
  return own;
}

double power_of_ten(double size, double least) {
  // The odd factor keeps round sizes off the edge between two.
  const double digits = std::clamp(std::floor(std::log10(size / least * 1.0007)), -100.0, 100.0);
  return Number::parse(fmt::format("1e{}", static_cast<int>(digits))).value();
}

double Model::nudge_along(std::size_t place, const Units& units) const {
  if (!units.skews_nudge) return is_watched(place) ? 1 : 0;
  // No two are alike in size, and every other one is negative.
  const auto part = [](std::size_t i) {
    return (0.4 + golden_share((i + 1) * (i + 2) / 2)) * (i % 2 == 0 ? 1 : -0.6);
  };
  double square = 0;
  for (std::size_t i = 0; i < state_size; ++i) square += part(i) * part(i);
  return part(place) * std::sqrt(static_cast<double>(watched.size()) / square);
}

const Model& find_model(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Model* model : all_models()) names.push_back(model->name);
  return *all_models()[find_name("model", name, names)];
}

}  // namespace swingmap
