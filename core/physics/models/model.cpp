#include "core/physics/models/model.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/physics/systems/system.hpp"

namespace swingmap {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

std::string in_ascii(std::string_view label) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> spellings{{{"θ", "theta"},
                                                                                    {"ϑ", "theta"},
                                                                                    {"ω", "omega"},
                                                                                    {"₁", "1"},
                                                                                    {"₂", "2"},
                                                                                    {"₃", "3"},
                                                                                    {" ", "_"}}};
  std::string plain = lower_case(trimmed(label));
  for (const auto& [sign, letters] : spellings) boost::replace_all(plain, sign, letters);
  return plain;
}

std::string with_dots(std::string name) {
  for (const char* prime : {"'", "′", "’"}) boost::replace_all(name, prime, "_dot");
  return name;
}

double reach_of(const Arms& arms) {
  double length = 0;
  double reach = 0;
  glm::dvec2 joint(0);
  for (const Arm& arm : arms) {
    reach = std::max(reach, length + glm::distance(joint, arm.centre));
    length += glm::distance(joint, arm.joint);
    joint = arm.joint;
  }
  return std::max(reach, length);
}

}  // namespace

double angle_gap(const Model& model, const double* a, const double* b) {
  double widest = 0;
  for (const std::size_t i : model.watched) {
    const double gap = std::abs(model.variables[i].is_angle() ? wrapped(a[i] - b[i]) : a[i] - b[i]);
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
  if (!watched.empty()) return;
  for (std::size_t i = 0; i < state_size; ++i) {
    if (angles.empty() || variables[i].is_angle()) watched.push_back(i);
  }
}

std::string Model::name_for(std::string_view typed) const {
  if (system != nullptr) return with_dots(trimmed(typed));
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
  if (system != nullptr) {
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
  return !extras.is_lossy || extras.is_lossy(constants);
}

double Model::energy(const Constants& constants, const double* state, double time) const {
  return extras.energy ? extras.energy(constants, state, time) : nan;
}

Bounds Model::bounds(const Constants& constants, const double* state) const {
  return extras.bounds ? extras.bounds(constants, state) : Bounds::unknown();
}

double Model::pace(const Values& values) const {
  const Constants own = constants(values);
  return extras.pace ? extras.pace(own, values.data()) : bounds(own, values.data()).pace;
}

Bounds Bounds::unknown() {
  const double infinity = std::numeric_limits<double>::infinity();
  return {.top_speed = infinity, .pace = 1, .flip_energy = -infinity, .energy_scale = 1};
}

Arms Model::arms(const Values& values, const double* state) const {
  return extras.arms ? extras.arms(values, state) : Arms();
}

double Model::reach(const Values& values) const {
  return reach_of(arms(values, values.data())) + (extras.stretch ? extras.stretch(values) : 0);
}

std::optional<glm::dvec2> Model::source(const Values& values) const {
  return extras.source ? extras.source(values) : std::nullopt;
}

double Model::natural_time(const Values& values) const {
  return extras.natural_time ? extras.natural_time(values) : 1;
}

const Model& find_model(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Model* model : all_models()) names.push_back(model->name);
  return *all_models()[find_name("model", name, names)];
}

bool Model::is_large() const { return system != nullptr && system->operations > 300; }

bool Model::may_jump() const { return system != nullptr && system->may_jump; }

}  // namespace swingmap
