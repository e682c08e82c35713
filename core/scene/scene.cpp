#include "core/scene/scene.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/colour/colouring.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

Rgba pin_colour(std::size_t index) {
  constexpr std::array<std::uint32_t, 10> colours{0xffb347, 0x5cc8ff, 0xff6b8b, 0x7ee08a, 0xc49bff,
                                                  0xf5e663, 0x4fe0cf, 0xff8f5e, 0x8fa3ff, 0xf2a7e4};
  return rgb(colours.at(index % colours.size()));
}

void set_model(Scene& scene, const Model& model) {
  const auto lacks = [&](std::string_view name) {
    return std::none_of(model.variables.begin(), model.variables.end(),
                        [&](const Variable& variable) { return variable.name == name; });
  };
  const auto prune = [&](Assignments& values) {
    std::erase_if(values, [&](const auto& entry) { return lacks(entry.first); });
  };
  const bool on_default_axes = std::equal(scene.axes.begin(), scene.axes.end(), scene.model->default_axes.begin());
  scene.model = &model;
  prune(scene.values);
  for (Pin& pin : scene.pins) prune(pin.values);
  if (on_default_axes || lacks(scene.axes[0]) || lacks(scene.axes[1])) {
    set_axes(scene, model.default_axes[0], model.default_axes[1]);
  }
  if (!layer_axis(scene)) scene.volume.reset();
}

void set_axes(Scene& scene, std::string_view x, std::string_view y) {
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
  if (!layer_axis(scene)) scene.volume.reset();
}

std::optional<std::size_t> layer_axis(const Scene& scene) {
  if (scene.model->angles != 3 || !scene.axis(0).is_angle() || !scene.axis(1).is_angle()) return std::nullopt;
  // The three angles are variables 0, 2 and 4.
  return 6 - scene.model->index_of(scene.axes[0]) - scene.model->index_of(scene.axes[1]);
}

void assign(Assignments& values, const Model& model, std::string_view name, const Number& value) {
  const Variable& variable = model.variables[model.index_of(name)];
  if (!variable.allows(value.value())) {
    throw InputError("{} = {} is impossible. Give a value {}.", variable.name,
                     in_quotes(value.text()),
                     variable.quantity == Quantity::positive ? "above 0" : "of 0 or more");
  }
  values[std::string(variable.name)] = value;
}

void validate(const Scene& scene) {
  const auto check_pendulum = [](const Scene& one, std::string_view which) {
    if (can_exist(one.model->constants(centre_of(one).values))) return;
    throw InputError(
        "no pendulum has {} parameters: an arm could turn with no inertia, or the numbers "
        "overflow. Check the masses, lengths and inertias.",
        which);
  };
  check_pendulum(scene, "these");
  for (const Pin& pin : scene.pins) check_pendulum(centred_on(scene, pin.values), "a pin's");
  palette_of(scene);
  if (scene.volume && !layer_axis(scene)) {
    throw InputError("a volume is a cube of three start angles. Choose the triple model, with two of its angles as axes.");
  }
  if (scene.volume && scene.precision == Precision::deep) {
    throw InputError("a volume can't be deep. Choose another precision, or look at a slice.");
  }
  if (scene.range && scene.scale == Scale::log && (*scene.range)[0].value() <= 0) {
    throw InputError("a log scale can't start at {}. Give a range above 0, or a linear scale.",
                     (*scene.range)[0].text());
  }
}

Scene centred_on(Scene scene, const Assignments& values) {
  for (const Variable& variable : scene.model->variables) {
    const auto given = values.find(variable.name);
    if (given != values.end()) scene.values[given->first] = given->second;
  }
  return scene;
}

}  // namespace swingmap
