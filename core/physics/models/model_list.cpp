#include "core/base/big.hpp"
#include "core/physics/models/compound_pendulum.hpp"
#include "core/physics/models/double_pendulum.hpp"
#include "core/physics/models/elastic_pendulum.hpp"
#include "core/physics/models/mass_models.hpp"
#include "core/physics/models/mesh_model.hpp"
#include "core/physics/models/simple_pendulum.hpp"
#include "core/physics/models/space_pendulum.hpp"
#include "core/physics/models/triple_pendulum.hpp"

namespace swingmap {
namespace {

template <class Definition, class T>
ParameterRules<T> rules_of() {
  ParameterRules<T> rules;
  if constexpr (requires(const T* values) { Definition::derived(0, values); }) {
    rules.derived = Definition::template derived<T>;
  }
  rules.constants = [](const T* values, T* constants) {
    const auto found = Definition::constants(values);
    if (found) std::copy(found->begin(), found->end(), constants);
    return found.has_value();
  };
  return rules;
}

template <class Definition>
Arms arms_of(const Values& values, const double* state) {
  if constexpr (Definition::layout != Layout::pendulum) {
    return Definition::arms(values, state);
  } else {
    Arms arms;
    walk_chain(Definition::links(values.data(), state), state,
               [&](const auto& joint, const auto& centre, double mass) {
                 arms.push_back({{joint.x, joint.y}, {centre.x, centre.y}, mass});
               });
    return arms;
  }
}

template <class Definition>
Exprs arms_graph_of(const Expr* values, const Expr* state) {
  Exprs numbers;
  walk_chain(Definition::links(values, state), state,
             [&](const auto& joint, const auto& centre, const Expr& mass) {
               numbers.insert(numbers.end(), {joint.x, joint.y, centre.x, centre.y, mass});
             });
  return numbers;
}

template <class Definition>
const Model* built_in() {
  using Equations = typename Definition::Equations;
  static const Model model([] {
    const auto energy = [](const auto& constants, const auto* state, const auto& /*time*/) {
      return Equations::energy(constants, state);
    };
    ModelParts made{.name = Definition::name,
                    .summary = Definition::summary,
                    .variables = Definition::variables,
                    .lists = Definition::lists,
                    .layout = Definition::layout,
                    .state_size = 2 * Equations::coordinates,
                    .shown_size = 2 * Equations::coordinates - Definition::hidden_state,
                    .constant_count = Equations::constant_count,
                    .arm_style = Definition::arm_style,
                    .symmetric = Definition::symmetric,
                    .default_axes = Definition::axes,
                    .dynamics = {Equations::rates},
                    .in_doubles = rules_of<Definition, double>(),
                    .exactly = rules_of<Definition, Big>(),
                    .extras = {Equations::is_lossy, energy, energy, Equations::bounds,
                               arms_of<Definition>, Definition::stretch, Definition::source}};
    if constexpr (Definition::layout == Layout::pendulum) {
      made.as_graphs = rules_of<Definition, Expr>();
      made.extras.arms_graph = arms_graph_of<Definition>;
    }
    if constexpr (requires { Equations::enter; }) {
      made.dynamics.enter = Equations::enter;
      made.dynamics.leave = Equations::leave;
    }
    if constexpr (requires { Definition::drive_period; })
      made.extras.drive_period = Definition::drive_period;
    if constexpr (requires { Definition::natural_time; }) {
      made.extras.natural_time = Definition::natural_time;
    } else {
      made.extras.natural_time = [](const Values& values) {
        return std::sqrt(values[Definition::l1] / std::abs(values[Definition::g]));
      };
    }
    for (std::size_t i = 0; i < made.state_size; i += 2) {
      made.speeds.insert(made.speeds.end(), {i + 1, std::nullopt});
    }
    return made;
  }());
  return &model;
}

const Model* mesh_model() {
  static const Model model(
      {.name = MeshModel::name,
       .summary = MeshModel::summary,
       .variables = MeshModel::variables,
       .lists = MeshModel::lists,
       .layout = Layout::mesh,
       .state_size = 6,
       .shown_size = 6,
       .constant_count = 1,
       .default_axes = MassDefaults::axes,
       .in_doubles = {
           [](std::size_t /*variable*/, const double* values) { return values[MeshModel::across]; },
           [](const double* /*values*/, double* /*constants*/) { return true; }}});
  return &model;
}

}  // namespace

std::span<const Model* const> all_models() {
  // The default comes first. Engines, options and panels all follow this list.
  static const std::array list{
      built_in<DoublePendulum>(), built_in<CompoundPendulum>(), built_in<SimplePendulum>(),
      built_in<TriplePendulum>(), built_in<ElasticPendulum>(),  built_in<SpacePendulum>(),
      built_in<Chain>(),          built_in<Lattice>(),          mesh_model()};
  return list;
}

}  // namespace swingmap
