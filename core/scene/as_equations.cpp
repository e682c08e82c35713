#include "core/scene/as_equations.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "core/physics/systems/typed_model.hpp"
#include "core/scene/masses.hpp"
#include "core/scene/plane.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

using Text = SystemText;

void write_simple_pendulum(Text& text) {
  text[Text::angles] = "theta1";
  text[Text::equations] =
      "phase = drive_omega*t\n"
      "torque = drive*cos(phase) + drive_rate/drive_omega*sin(phase)\n"
      "theta1'' = -g/l1*sin(theta1) - b/m1*theta1' + torque/(m1*l1^2)\n"
      "x = l1*sin(theta1)\ny = -l1*cos(theta1)\n";
  text[Text::energy] = "m1*(l1*theta1')^2/2 + m1*g*y";
  text[Text::drawing] = "rod(0, 0, x, y)\npoint(x, y)\n";
}

void write_arms(const Model& model, Text& text) {
  const bool has_springs = model.arm_style == ArmStyle::spring;
  const bool has_rods = model.arm_style == ArmStyle::rod;
  std::vector<std::string> kinetic;
  std::vector<std::string> potential;
  std::vector<std::string> losses;
  for (std::size_t arm = 1; arm <= model.angles.size(); ++arm) {
    const auto with = [&](std::string_view pattern) {
      return fmt::format(fmt::runtime(pattern), fmt::arg("n", arm), fmt::arg("last", arm - 1),
                         fmt::arg("length", has_springs ? 'r' : 'l'),
                         fmt::arg("x", has_rods ? "cx" : "x"), fmt::arg("y", has_rods ? "cy" : "y"),
                         fmt::arg("from_x", arm > 1 ? fmt::format("x{} + ", arm - 1) : ""),
                         fmt::arg("from_y", arm > 1 ? fmt::format("y{} - ", arm - 1) : "-"));
    };
    text[Text::equations] += with(
        "x{n} = {from_x}{length}{n}*sin(theta{n})\ny{n} = {from_y}{length}{n}*cos(theta{n})\n");
    if (has_rods)
      text[Text::equations] +=
          with("cx{n} = {from_x}c{n}*sin(theta{n})\ncy{n} = {from_y}c{n}*cos(theta{n})\n");
    text[Text::equations] += with("speed{n}sq = {x}{n}'^2 + {y}{n}'^2\n");
    kinetic.push_back(
        with(has_rods ? "m{n}*speed{n}sq/2 + i{n}*theta{n}'^2/2" : "m{n}*speed{n}sq/2"));
    if (has_source(model))
      text[Text::equations] += with(
          "d{n} = sqrt((x{n} + pivot_x - source_x)^2 + (y{n} + pivot_y - source_y)^2 + "
          "softening^2)\n");
    potential.push_back(with(has_source(model) ? "(-m{n}*gm/d{n})" : "m{n}*g*{y}{n}"));
    if (has_springs) potential.push_back(with("k{n}*(r{n} - l{n})^2/2"));
    losses.push_back(with(arm == 1
                              ? "b*speed1sq/2 + friction1*theta1'^2/2"
                              : "b*speed{n}sq/2 + friction{n}*(theta{n}' - theta{last}')^2/2"));
    text[Text::angles] += with(arm == 1 ? "theta1" : ", theta{n}");
    text[Text::drawing] +=
        (has_springs ? "spring" : "rod") +
        with(arm == 1 ? "(0, 0, x1, y1)\n" : "(x{last}, y{last}, x{n}, y{n})\n") +
        with("point(x{n}, y{n})\n");
  }
  text[Text::coordinates] = text[Text::angles] + (has_springs ? ", r1, r2" : "");
  text[Text::equations] +=
      fmt::format("T = {}\nV = {}\n", fmt::join(kinetic, " + "), fmt::join(potential, " + "));
  text[Text::lagrangian] = "T - V";
  text[Text::dissipation] = fmt::format("{}", fmt::join(losses, "\n+ "));
}

}  // namespace

Scene as_equations(const Scene& scene) {
  const Model& model = *scene.model;
  if (model.has.text != nullptr) return scene;
  if (is_coupled(scene))
    throw InputError(
        "only a single pendulum can be edited as equations. Choose one with no coupling.");
  Text text;
  text[Text::name] = fmt::format("My {} pendulum", model.name);
  model.angles.size() == 1 ? write_simple_pendulum(text) : write_arms(model, text);
  for (std::size_t i = model.shown_size; i < model.variables.size(); ++i)
    text[Text::parameters] +=
        fmt::format("{} = {}\n", model.variables[i].name, value_of(scene, i).text());
  Scene typed = scene;
  fix_spans(typed);
  typed.model = typed_model(text);
  // The two have their variables in the same order.
  const auto renamed = [&](std::string_view name) {
    return std::string(typed.model->variables[model.index_of(name)].name);
  };
  for (std::string& name : typed.axes) name = renamed(name);
  for (std::string& name : typed.colour_by) name = renamed(name);
  typed.values.clear();
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    if (value_of(scene, i).value() != 0)
      typed.values[std::string(typed.model->variables[i].name)] = value_of(scene, i);
  }
  for (Pin& pin : typed.pins) {
    for (const auto& [name, value] : std::exchange(pin.values, {}))
      pin.values[renamed(name)] = value;
  }
  typed.flip_boundary = false;
  return typed;
}

Scene first_system() {
  Text text;
  text[Text::name] = "My system";
  text[Text::equations] = "# A ball between two wells, shaken\nx'' = x - x^3 - b*x' + f*cos(t)\n";
  text[Text::parameters] = "b = 0.25\nf = 0.3\n";
  Scene scene;
  set_model(scene, *typed_model(text));

  scene.time = Number(15.0);
  return scene;
}

void set_system(Scene& scene, const SystemText& text) {
  const std::array<ModelRef, 2> both{scene.model, typed_model(text)};
  const Model& before = *both[0];
  const Model& model = *both[1];
  for (const Variable& variable : model.variables) {
    const auto old = std::ranges::find(before.variables, variable.name, &Variable::name);
    if (old == before.variables.end()) continue;
    const bool has_new_range = std::ranges::count(scene.axes, variable.name) > 0 &&
                               variable.middle &&
                               (old->middle != variable.middle || old->span != variable.span);
    if (old->default_text != variable.default_text || has_new_range)
      scene.values.erase(std::string(variable.name));
    if (has_new_range) {
      scene.width.reset();
      scene.height.reset();
    }
  }

  set_model(scene, model);
  // What has just been typed is what is wanted on the screen.
  for (const auto& [part, map] :
       {std::pair(Text::escape, &maps::escape), std::pair(Text::escape, &maps::exit),
        std::pair(Text::formula, &maps::formula)}) {
    if (before.has.text == nullptr || (*before.has.text)[part] == text[part] ||
        !map->obstacle(model).empty())
      continue;
    scene.map = map;
    scene.range.reset();
  }
}

}  // namespace swingmap
