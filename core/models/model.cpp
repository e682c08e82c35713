#include "core/models/model.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <limits>

#include "core/base/text.hpp"
#include "core/math/dual.hpp"
#include "core/models/model_list.hpp"

namespace swingmap {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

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

template <class Equations>
State slope_of(const Constants& k, const double* state) {
  ConstantsOf<Equations, double> own;
  std::copy_n(k.begin(), own.size(), own.begin());
  const auto rates = Equations::template rates<true>(own, stage_at<Equations>(state));
  State slope{};
  for (std::size_t i = 0; i < Equations::coordinates; ++i) {
    slope[2 * i] = state[2 * i + 1];
    slope[2 * i + 1] = rates.acceleration[i];
  }
  return slope;
}

template <class Definition>
class ModelOf final : public Model {
 public:
  using Equations = typename Definition::Equations;
  static_assert(Definition::variables.size() <= most_variables &&
                Equations::constant_count <= most_constants &&
                2 * Equations::coordinates <= most_state);

  explicit ModelOf(std::size_t place) {
    name = Definition::name;
    summary = Definition::summary;
    variables = Definition::variables;
    lists = Definition::lists;
    layout = Definition::layout;
    index = place;
    state_size = 2 * Equations::coordinates;
    angles = Equations::angles;
    constant_count = Equations::constant_count;
    shown_size = state_size - Definition::hidden_state;
    arm_style = Definition::arm_style;
    symmetric = Definition::symmetric;
    default_axes = Definition::axes;
  }

  [[nodiscard]] double derived(std::size_t variable, const Values& values) const override {
    if constexpr (requires { Definition::derived(variable, values.data()); }) {
      return Definition::derived(variable, values.data());
    }
    return nan;
  }

  [[nodiscard]] Constants constants(const Values& values) const override {
    Constants result;
    result.fill(nan);
    for (std::size_t i = 2 * angles; i < variables.size(); ++i) {
      if (!variables[i].allows(values[i])) return result;
    }
    const auto found = Definition::constants(values.data());
    return found && all_finite(*found) ? constants_in_doubles(*found) : result;
  }

  [[nodiscard]] bool is_lossy(const Constants& k) const override { return Equations::is_lossy(k); }

  [[nodiscard]] double energy(const Constants& k, const double* state) const override {
    return Equations::energy(k, state);
  }

  [[nodiscard]] Bounds bounds(const Constants& k, const double* state) const override {
    return Equations::bounds(k, state);
  }

  [[nodiscard]] State derivative(const Constants& k, const double* state) const override {
    if constexpr (HasInner<Equations>) {
      // The chain rule, by leaving the inner coordinates with their derivative as a tangent.
      std::array<Dual<double>, 2 * Equations::coordinates> outer;
      for (std::size_t i = 0; i < outer.size(); ++i) outer[i] = Dual<double>(state[i]);
      auto entry = Equations::enter(outer.data());
      State slope = slope_of<typename Equations::Inner>(k, Equations::enter(state).inner.data());
      for (std::size_t i = 0; i < outer.size(); ++i) entry.inner[i].slope = slope[i];
      Equations::leave(entry, outer.data());
      for (std::size_t i = 0; i < outer.size(); ++i) slope[i] = outer[i].slope;
      return slope;
    } else {
      return slope_of<Equations>(k, state);
    }
  }

  [[nodiscard]] State inner_state(const State& state) const override {
    if constexpr (HasInner<Equations>) return Equations::enter(state.data()).inner;
    return state;
  }

  [[nodiscard]] State inner_derivative(const Constants& k, const State& inner) const override {
    if constexpr (HasInner<Equations>) return slope_of<typename Equations::Inner>(k, inner.data());
    return derivative(k, inner.data());
  }

  [[nodiscard]] State outer_state(const State& inner, const State& before) const override {
    State state = HasInner<Equations> ? before : inner;
    if constexpr (HasInner<Equations>) {
      Equations::leave({inner, Equations::enter(before.data()).trig}, state.data());
    }
    return state;
  }

  [[nodiscard]] Arms arms(const Values& values, const double* state) const override {
    return Definition::arms(values, state);
  }

  [[nodiscard]] double reach(const Values& values) const override {
    return reach_of(arms(values, values.data())) + Definition::stretch(values);
  }

  [[nodiscard]] std::optional<glm::dvec2> source(const Values& values) const override {
    return Definition::source(values);
  }

  [[nodiscard]] double natural_time(const Values& values) const override {
    if constexpr (requires { Definition::natural_time(values); }) {
      return Definition::natural_time(values);
    } else {
      return std::sqrt(values[Definition::l1] / std::abs(values[Definition::g]));
    }
  }
};

using AllModels = decltype(std::tuple_cat(ModelList(), MassModelList()));

template <std::size_t... Index>
std::span<const Model* const> list_models(std::index_sequence<Index...> /*places*/) {
  static const std::tuple<ModelOf<std::tuple_element_t<Index, AllModels>>...> models(Index...);
  static const std::array<const Model*, sizeof...(Index)> list{&std::get<Index>(models)...};
  return list;
}

}  // namespace

double angle_gap(const Model& model, const double* a, const double* b) {
  double widest = 0;
  for (std::size_t i = 0; i < 2 * model.angles; i += 2) {
    const double gap = std::abs(wrapped(a[i] - b[i]));
    if (std::isnan(gap)) return gap;
    widest = std::max(widest, gap);
  }
  return widest;
}

std::size_t Model::index_of(std::string_view variable) const {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].name == variable) return i;
  }
  return find_named(fmt::format("variable of model '{}':", name), variable, variables);
}

std::span<const Model* const> all_models() {
  return list_models(std::make_index_sequence<std::tuple_size_v<AllModels>>());
}

const Model& find_model(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Model* model : all_models()) names.push_back(model->name);
  return *all_models()[find_name("model", name, names)];
}

}  // namespace swingmap
