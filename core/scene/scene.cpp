#include "core/scene/scene.hpp"

#include <charconv>

#include "core/base/error.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/slice.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

namespace {

Number allowed(const Variable& variable, const Number& value) {
  if (variable.allows(value.value())) return value;
  throw InputError("{} = {} is impossible. Give a value {}.", variable.name,
                   in_quotes(value.text()),
                   variable.quantity == Quantity::positive ? "above 0" : "of 0 or more");
}

}  // namespace

Rgba pin_colour(std::size_t index) {
  constexpr std::array<std::uint32_t, 10> colours{0xffb347, 0x5cc8ff, 0xff6b8b, 0x7ee08a, 0xc49bff,
                                                  0xf5e663, 0x4fe0cf, 0xff8f5e, 0x8fa3ff, 0xf2a7e4};
  return rgb(colours.at(index % colours.size()));
}

Scene opening_scene() {
  Scene scene;
  scene.palette = "opal";
  scene.fade = Number(1.0);
  return scene;
}

void set_model(Scene& scene, const Model& model) {
  const auto lacks = [&](std::string_view name) { return !model.has_variable(name); };
  const auto prune = [&](Assignments& values) {
    std::erase_if(values, [&](const auto& entry) { return lacks(entry.first); });
  };
  const bool has_usual_time = scene.time == usual_time(scene);
  const bool on_default_axes = std::ranges::equal(scene.axes, scene.model->default_axes);
  if (model.layout != scene.model->layout) {
    // A pendulum's g or drive is not a chain's.
    const Scene plain;
    scene.values.clear();
    scene.lists.clear();
    scene.pins.clear();
    scene.coupling = plain.coupling;
    scene.edges = plain.edges;
    scene.range.reset();
    scene.mesh = plain.mesh;
    if (model.layout == Layout::mesh ||
        (model.layout != Layout::pendulum && !scene.map->counts_springs))
      scene.map = plain.map;
  }
  if (scene.model != &model) prune(scene.values);
  if (!model.has.energy || model.layout != Layout::pendulum) scene.energy.reset();
  if (lacks(scene.solve)) scene.solve.clear();
  if (!model.dynamics.takes_forces) scene.coupling = {};
  if (scene.model != &model && !scene.map->obstacle(model).empty()) {
    scene.map = &maps::state;
    scene.range.reset();
  }
  const auto is_shown = [&](const std::string& name) {
    return !lacks(name) && model.index_of(name) < model.shown_size;
  };
  if (model.layout != Layout::pendulum || !std::ranges::all_of(scene.colour_by, is_shown))
    scene.colour_by.clear();
  scene.model = &model;
  for (Pin& pin : scene.pins) prune(pin.values);
  if (scene.twin) prune(*scene.twin);
  std::ranges::for_each(scene.orbits, prune);
  if (on_default_axes || lacks(scene.axes[0]) || lacks(scene.axes[1])) {
    set_axes(scene, model.default_axes[0], model.default_axes[1]);
  }
  if (!layer_axis(scene)) scene.volume.reset();
  if (has_usual_time) scene.time = usual_time(scene);
}

void set_axes(Scene& scene, std::string_view x, std::string_view y) {
  if (scene.model->layout != Layout::pendulum && std::array{x, y} != scene.model->default_axes) {
    throw InputError("a {}'s cells are its masses, so it has no other axes. Leave the axes out.",
                     scene.model->name);
  }
  const auto spelt = [&](std::string_view name) {
    return std::string(scene.model->variables[scene.model->index_of(name)].name);
  };
  const std::array<std::string, 2> axes{spelt(x), spelt(y)};
  if (axes[0] == axes[1]) {
    throw InputError("both axes are '{}'. Choose two different variables.", axes[0]);
  }
  if (axes == scene.axes) return;
  scene.axes = axes;
  scene.width.reset();
  scene.height.reset();
  scene.rotate = scene.skew = {};
  if (!layer_axis(scene)) scene.volume.reset();
}

std::optional<std::size_t> layer_axis(const Scene& scene) {
  const Model& model = *scene.model;
  if (model.angles.size() != 3 || !scene.axis(0).is_angle() || !scene.axis(1).is_angle())
    return std::nullopt;
  const auto arm = [&](int axis) { return model.arm_at(model.index_of(scene.axes.at(axis))); };
  return model.angles[3 - arm(0) - arm(1)];
}

void assign(Assignments& values, const Model& model, std::string_view name, const Number& value) {
  const Variable& variable = model.variables[model.index_of(name)];
  values[std::string(variable.name)] = allowed(variable, value);
}

void assign(Scene& scene, std::string_view name, std::string_view text) {
  const Model& model = *scene.model;
  if (model.keeps_case) return assign(scene.values, model, name, Number::parse(text));
  const std::string plain = model.name_for(name);
  if (model.layout == Layout::chain && place_in_chain(plain)) {
    scene.values[plain] = Number::parse(text);
    return;
  }
  std::vector<Variable> all(model.lists.begin(), model.lists.end());
  all.insert(all.end(), model.variables.begin(), model.variables.end());
  const auto has_it = [&](std::span<const Variable> variables) {
    return std::ranges::count(variables, plain, &Variable::name) > 0;
  };
  for (const Model* other : all_models()) {
    if (!has_it(all) && (has_it(other->variables) || has_it(other->lists))) {
      throw InputError(
          "the {} model has no {}. Leave it out, or choose a model that has, such as {}.",
          model.name, plain, other->name);
    }
  }
  const std::size_t index =
      find_named(fmt::format("variable of model '{}':", model.name), plain, all);
  if (index >= model.lists.size()) return assign(scene.values, model, plain, Number::parse(text));

  const std::vector<std::string> pieces = split_list(text);
  if (pieces.size() > longest_list) {
    throw InputError("{} has {} values, and the limit is {}.", all[index].name, pieces.size(),
                     longest_list);
  }
  std::vector<Number> list;
  list.reserve(pieces.size());
  for (const std::string& piece : pieces) list.push_back(allowed(all[index], Number::parse(piece)));
  scene.lists[std::string(all[index].name)] = std::move(list);
}

std::optional<std::size_t> place_in_chain(std::string_view name) {
  std::size_t mass = 0;
  if (name.size() < 2 || (name[0] != 'x' && name[0] != 'v') || name[1] == '0') return std::nullopt;
  const auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), mass);
  if (error != std::errc() || end != name.data() + name.size() || mass > longest_list)
    return std::nullopt;
  return 2 * (mass - 1) + (name[0] == 'v' ? 1 : 0);
}

std::string name_in_chain(std::size_t place) {
  return fmt::format("{}{}", place % 2 == 0 ? 'x' : 'v', place / 2 + 1);
}

std::string joined_text(std::span<const Number> numbers) {
  std::string text;
  for (const Number& number : numbers) text += (text.empty() ? "" : ",") + number.text();
  return text;
}

void validate(const Scene& scene) {
  const auto check_pendulum = [](const Scene& one, std::string_view which) {
    const Values values = centre_of(one).values;
    if (one.model->has.check_parameters) one.model->has.check_parameters(values);
    if (can_exist(one.model->constants(values))) return;
    throw InputError(
        "no pendulum has {} parameters: an arm could turn with no inertia, or the numbers "
        "overflow. Check the masses, lengths and inertias.",
        which);
  };
  check_pendulum(scene, "these");
  for (const Pin& pin : scene.pins) check_pendulum(centred_on(scene, pin.values), "a pin's");
  palette_of(scene);
  if (scene.model->layout != Layout::pendulum && scene.coupling.value() > 0) {
    throw InputError(
        "coupling joins pendulums. A {}'s masses are joined by its springs, so set those.",
        scene.model->name);
  }
  if (!scene.model->dynamics.takes_forces && scene.coupling.value() > 0)
    throw InputError(
        "typed systems can't be coupled. Leave out the coupling, or write the springs into the "
        "equations.");
  if (scene.volume && !layer_axis(scene)) {
    throw InputError(
        "a volume is a cube of three start angles. Choose the triple model, with two of its angles "
        "as axes.");
  }
  if (scene.volume && scene.precision == Precision::deep)
    throw InputError("a volume can't be deep. Choose another precision, or look at a slice.");
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::optional<Number>& span = axis == 0 ? scene.width : scene.height;
    if (span && span->value() > 1e9 && scene.axis(axis).is_angle())
      throw InputError(
          "a view of an angle spans at most 1e+09 rad, since beyond that it is lost in rounding. "
          "Narrow it.");
  }
  if (scene.energy) check_slice(scene);
  if (scene.range && scene.scale == Scale::log && (*scene.range)[0].value() <= 0) {
    throw InputError("a log scale can't start at {}. Give a range above 0, or a linear scale.",
                     (*scene.range)[0].text());
  }
}

Scene centred_on(Scene scene, const Assignments& values) {
  if (scene.energy && values.contains(scene.model->variables[solved_speed(scene)].name))
    scene.energy.reset();
  for (const Variable& variable : scene.model->variables) {
    const auto given = values.find(variable.name);
    if (given != values.end()) scene.values[given->first] = given->second;
  }
  return scene;
}

}  // namespace swingmap
