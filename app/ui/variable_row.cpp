#include <glm/trigonometric.hpp>
#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/plan/idle.hpp"

namespace swingmap::ui {
namespace {

/// Past the critical damping of the fastest small vibration.
double most_damping(const Scene& scene, const Variable& variable) {
  const Model& model = *scene.model;
  if (model.layout != Layout::pendulum)
    return 8 * std::sqrt(std::ranges::max(list_of(scene, "masses")) *
                         std::max(1.0, std::ranges::max(list_of(scene, "springs"))));
  const Values values = centre_of(scene).values;
  double mass = 0;
  for (const Arm& arm : model.arms(values, values.data())) mass += arm.mass;
  const double lever = variable.name == "b" ? 1 : model.reach(values);
  return 4 * mass * lever * lever / natural_tick(scene);
}

SliderRange range_for(const Scene& scene, const Variable& variable) {
  const double span = variable.span;
  if (variable.slider) return {variable.slider->front(), variable.slider->back()};
  if (variable.name == "b" ||
      (variable.name.starts_with("friction") && scene.model->layout != Layout::mesh))
    return {0, most_damping(scene, variable), SliderRange::Curve::cubic};
  if (variable.unit == "points") return {2, span};
  if (variable.unit == "number") return {1, static_cast<double>(list_of(scene, "masses").size())};
  if (variable.is_signed()) return {-span / 2, span / 2};
  return variable.quantity == Quantity::positive
             ? SliderRange{span / 20, 5 * span, SliderRange::Curve::log}
             : SliderRange{0, span};
}

}  // namespace

std::string plain_name(const Model& model, const Variable& variable) {
  if (model.keeps_case) return std::string(variable.label);
  std::string name(variable.title.empty() ? variable.label : variable.title);
  // With one arm there is no upper one.
  if (model.angles.size() == 1 && name.starts_with("Upper ")) name.erase(0, name.find(' ') + 1);
  name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

void draw_variable(Session& session, std::size_t index) {
  LiveMap& map = session.map;
  const Scene& scene = map.scene();
  const Variable& variable = scene.model->variables[index];
  const std::string name(variable.name);
  if (std::ranges::count(scene.axes, name) > 0 ||
      !why_idle(name, {&scene, 1}, {"", Reader::every_topic()}).empty())
    return;
  const std::string title = plain_name(*scene.model, variable);
  const Number value = value_of(scene, index);
  const auto give = [&](const std::string& typed) {
    map.edit([&](Scene& changed) {
      changed.values.erase(name);
      if (!typed.empty())
        assign(changed.values, *changed.model, name,
               as_entered(variable, changed.angle_unit, typed));
    });
  };
  if (bool on = value.value() != 0; variable.unit == "0 or 1") {
    if (checkbox(title.c_str(), on, name == "buffers" ? "As the buffers of rail wagons do" : ""))
      give(on ? "1" : "0");
    return;
  }

  const bool degrees = is_in_degrees(variable, scene.angle_unit);
  const bool is_count = variable.unit == "number" || variable.unit == "points";
  const std::string tooltip = fmt::format("{} ({}). Clear the field for the default, {}.",
                                          variable.help, name, variable.default_text);
  ImGui::AlignTextToFramePadding();
  text(title);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 7.8F * em());
  ImGui::SetNextItemWidth(4.4F * em());
  const std::string shown =
      degrees ? as_editable(variable, scene.angle_unit, value, 1e-4)
              : short_number(value.value(), std::abs(value.value()) < 0.1 ? 3 : 5);
  const auto typed = field(name, shown, tooltip);
  ImGui::SameLine();
  text((degrees && variable.is_angle()) || is_count ? "" : shown_unit(variable, scene.angle_unit),
       ink::dim);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - std::round(0.2F * em()));
  const auto moved =
      slider("slide " + name, value.value(), range_for(scene, variable), "", tooltip);
  if (typed) give(*typed);
  if (moved)
    give(fmt::format("{:.3g}", degrees ? std::round(glm::degrees(*moved))
                                       : (is_count ? std::round(*moved) : *moved)));
}

}  // namespace swingmap::ui
