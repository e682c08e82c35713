#include <map>
#include "core/base/big.hpp"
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

template <class Definition, class T>
Links<T> links_of(const T* values, const T* state) {
  if constexpr (requires { Definition::links(values, state); }) {
    return Definition::links(values, state);
  } else {
    Links<T> links;
    for (std::size_t i = 0; i < Definition::l1 - Definition::m1; ++i) {
      const T& length = values[Definition::l1 + i];
      links.push_back({length, length, values[Definition::m1 + i]});
    }
    return links;
  }
}

/// Hinges links end to end, at the angles in `state`, and calls take(joint, centre, mass) for each.
template <class T, class Take>
void walk_chain(const Links<T>& links, const T* state, const Take& take) {
  generic::Vector<T> joint;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const generic::Vector<T> along = pointing(state[2 * i]);
    const generic::Vector<T> centre = joint + links[i].centre * along;
    joint = joint + links[i].length * along;
    take(joint, centre, links[i].mass);
  }
}

Arms arms_of(const Links<double>& links, const double* state) {
  Arms arms;
  walk_chain(links, state, [&](const auto& joint, const auto& centre, double mass) {
    arms.push_back({{joint.x, joint.y}, {centre.x, centre.y}, mass});
  });
  return arms;
}

/// Each arm, then each mass, and then the trail of the tip.
Drawing drawing_of(const ModelParts& model, Links<Expr> (*links_at)(const Expr*, const Expr*)) {
  const ArmStyle style = model.arm_style;
  const auto graph = [=](const Expr* values, const Exprs& /*constants*/, const Expr& /*time*/) {
    const Links<Expr> links = links_at(values, values);
    Expr heaviest;
    for (const Link<Expr>& link : links) heaviest = max(heaviest, link.mass);
    Exprs arms;
    Exprs masses;
    generic::Vector<Expr> from;
    walk_chain(links, values, [&](const auto& joint, const auto& centre, const Expr& mass) {
      const Expr size = style == ArmStyle::rod ? 0.5 : max(pow(mass / heaviest, 1.0 / 3), 0.4);
      arms.insert(arms.end(), {from.x, from.y, joint.x, joint.y, 1});
      masses.insert(masses.end(), {centre.x, centre.y, centre.x, centre.y, size});
      from = joint;
    });
    return joined(joined(arms, masses), {from.x, from.y, from.x, from.y, 1});
  };
  const auto count = std::ranges::count_if(model.variables, &Variable::is_angle);
  Drawing drawing{
      std::vector(count, style == ArmStyle::spring ? Shape::Kind::spring : Shape::Kind::rod),
      graph};
  drawing.kinds.resize(2 * count, Shape::Kind::point);
  drawing.kinds.push_back(Shape::Kind::trail);
  return drawing;
}

/// With their titles. A rest is found by hanging, so a start bears only on the motion.
std::vector<Variable> described(std::span<const Variable> given, std::size_t state_size) {
  // clang-format off
  static const std::map<std::string_view, std::string_view> titles{
      {"theta1", "Upper angle"}, {"omega1", "Upper speed"}, {"theta2", "Second angle"},
      {"omega2", "Second speed"}, {"theta3", "Third angle"}, {"omega3", "Third speed"},
      {"m1", "Upper mass"}, {"m2", "Second mass"}, {"m3", "Third mass"},
      {"l1", "Upper length"}, {"l2", "Second length"}, {"l3", "Third length"},
      {"g", "Gravity"}, {"b", "Drag"}, {"friction1", "Pivot friction"},
      {"friction2", "Elbow friction"}, {"friction3", "Third friction"}, {"c1", "Upper centre"},
      {"c2", "Second centre"}, {"i1", "Upper inertia"}, {"i2", "Second inertia"},
      {"k1", "Upper stiffness"}, {"k2", "Second stiffness"}, {"r1", "Upper stretched to"},
      {"r2", "Second stretched to"}, {"v1", "Upper stretching"}, {"v2", "Second stretching"},
      {"gm", "Source's strength"}, {"softening", "Source's size"}, {"drive", "Drive"},
      {"drive_rate", "Drive's rate at first"}, {"drive_omega", "Drive's frequency"}, {"drive_mass", "Driven mass"},
      {"drive_ramp", "Drive comes on in"}, {"base", "Wall's shaking"}, {"pulley_inertia", "Pulley's inertia"},
      {"pulley_radius", "Pulley's radius"}, {"buffers", "Springs only push"}, {"x", "Displacement"},
      {"v", "Speed"}, {"onsite", "Anchor springs"}, {"onsite_cubic", "Anchors' cubic term"},
      {"cell_rows", "Rows in a cell"},
  };
  // clang-format on
  std::vector<Variable> variables(given.begin(), given.end());
  for (Variable& one : variables) {
    if (&one < &variables[state_size]) one.bearing = std::max(one.bearing, Bearing::motion);
    // A mesh's x is a place.
    if (titles.contains(one.name) && (one.name != "x" || state_size == 2))
      one.title = titles.at(one.name);
  }
  return variables;
}

template <class Definition>
const Model* built_in() {
  using Equations = typename Definition::Equations;
  static const auto variables = described(Definition::variables, 2 * Equations::coordinates);
  static const Model model([] {
    const auto energy = [](const auto& constants, const auto* state, const auto& /*time*/) {
      return Equations::energy(constants, state);
    };
    ModelParts made{
        .name = Definition::name,
        .title = Definition::title,
        .summary = Definition::summary,
        .variables = variables,
        .lists = Definition::lists,
        .layout = Definition::layout,
        .state_size = 2 * Equations::coordinates,
        .shown_size = 2 * Equations::coordinates - Definition::hidden_state,
        .constant_count = Equations::constant_count,
        .arm_style = Definition::arm_style,
        .symmetric = Definition::symmetric,
        .energy_shows_errors = true,
        .is_in_si_units = true,
        .operations = 25 * Equations::coordinates,
        .default_axes = Definition::axes,
        .dynamics = {.rates = Equations::rates, .spares_losses = true, .takes_forces = true},
        .in_doubles = rules_of<Definition, double>(),
        .exactly = rules_of<Definition, Big>(),
        .has = {.is_lossy = Equations::is_lossy,
                .reverses = std::not_fn(Equations::is_lossy),
                .energy = energy,
                .energy_graph = energy,
                .bounds = Equations::bounds,
                .stretch = Definition::stretch,
                .source = Definition::source}};
    if constexpr (Definition::layout == Layout::pendulum) {
      made.as_graphs = rules_of<Definition, Expr>();
      made.has.drawing = drawing_of(made, links_of<Definition, Expr>);
      made.has.arms = [](const Values& values, const double* state) {
        return arms_of(links_of<Definition>(values.data(), state), state);
      };
    } else {
      made.has.arms = Definition::arms;
    }
    if constexpr (requires { Equations::enter; }) {
      made.dynamics.enter = Equations::enter;
      made.dynamics.leave = Equations::leave;
    }
    if constexpr (requires { Definition::drive_period; })
      made.has.drive_period = Definition::drive_period;
    if constexpr (requires { Definition::natural_time; }) {
      made.has.natural_time = [](const Values& values, const Units& /*units*/) {
        return Definition::natural_time(values);
      };
    } else {
      made.has.natural_time = [](const Values& values, const Units& /*units*/) {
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
  static const auto variables = described(MeshModel::variables, 6);
  static const Model model(
      {.name = "mesh",
       .title = "Cloth and balls, in 3D",
       .summary = "masses and springs in three dimensions",
       .variables = variables,
       .lists = MeshModel::lists,
       .layout = Layout::mesh,
       .state_size = 6,
       .shown_size = 6,
       .constant_count = 1,
       .is_in_si_units = true,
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
