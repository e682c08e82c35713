#include <fmt/core.h>

#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

void model_row(Session& session) {
  const LiveMap& map = session.map;
  std::vector<Choice> models;
  for (const Model* model : all_models())
    models.push_back({std::string(model->name), std::string(model->summary)});
  row("Model");
  if (const auto chosen = combo("model", std::string(map.scene().model->name), models,
                                map.scene().model->summary)) {
    session.choose_model(models[*chosen].label);
  }
}

/// A slider for trying values, and a field for exact ones.
void variable_row(LiveMap& map, std::size_t index) {
  const Scene& scene = map.scene();
  const Variable& variable = scene.model->variables[index];
  const std::string name(variable.name);
  const std::string tooltip = fmt::format("{}, in {}. Clear the field for the default, {}.",
                                          variable.help, variable.unit, variable.default_text);
  row(variable.label);
  if (name == scene.axes[0] || name == scene.axes[1]) {
    return text(name == scene.axes[0] ? "varies from left to right" : "varies from bottom to top",
                ink::dim);
  }
  const auto given = scene.values.find(name);
  const std::string current = given != scene.values.end() ? given->second.text() : "";
  auto value = static_cast<float>(value_of(scene, index).value());
  const auto span = static_cast<float>(variable.span);
  const bool positive = variable.quantity == Quantity::positive;
  const float low = variable.is_signed() ? -span / 2 : (positive ? span / 20 : 0);
  const float high = variable.is_signed() ? span / 2 : (positive ? 5 * span : span);
  std::optional<std::string> typed;
  ImGui::SetNextItemWidth(-5.2F * em());
  if (ImGui::SliderFloat(("##slide " + name).c_str(), &value, low, high, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat |
                             (positive ? ImGuiSliderFlags_Logarithmic : 0))) {
    typed = fmt::format("{:.3g}", value);
  }
  describe("slide " + name, tooltip);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto entered = field(name, current, tooltip, fmt::format("{:.4g}", value)))
    typed = entered;
  if (!typed) return;
  map.edit([&](Scene& changed) {
    changed.values.erase(name);
    if (!typed->empty()) assign(changed.values, *changed.model, name, Number::parse(*typed));
  });
}

void method_rows(LiveMap& map) {
  const Scene scene = map.scene();
  setting_field(map, "Time step", "dt", fmt::format("auto: {} s", map.plan().dt.text()));
  setting_combo(map, "Integrator", "integrator", integrator_names.names,
                integrator_names[scene.integrator]);
  const auto with_choice = [](bool automatic, std::string_view name, std::string_view chosen) {
    return automatic ? fmt::format("auto: {}", chosen) : std::string(name);
  };
  setting_combo(
      map, "Precision", "precision", precision_names.names,
      with_choice(scene.precision == Precision::automatic, precision_names[scene.precision],
                  precision_names[map.plan().precision()]));
  setting_combo(map, "Engine", "engine", engine_names.names,
                with_choice(scene.engine == EngineChoice::automatic && map.sight(),
                            engine_names[scene.engine], map.sight() ? map.sight()->engine : ""));
}

}  // namespace

void draw_source_rows(LiveMap& map) {
  heading("Source");
  for (const char* name : {"gm", "softening"}) variable_row(map, map.scene().model->index_of(name));
  row("");
  bool stirred = map.is_stirred();
  if (checkbox("Stir with the cursor", stirred, "Stand the pendulums on a plane, and pull them toward the cursor")) {
    stirred ? map.start_stirring() : map.stop_stirring();
  }
}

void draw_physics_tab(Session& session) {
  LiveMap& map = session.map;
  heading("Method");
  method_rows(map);
  heading("Pendulum");
  model_row(session);
  const Model& model = *map.scene().model;
  for (std::size_t i = model.shown_size; i < model.variables.size(); ++i) variable_row(map, i);
  heading("Start");
  for (std::size_t i = 0; i < model.shown_size; ++i) variable_row(map, i);
  if (button("Back to the defaults", "Clear every value above", -1)) {
    map.edit([](Scene& scene) {
      std::erase_if(scene.values, [&](const auto& entry) {
        return entry.first != scene.axes[0] && entry.first != scene.axes[1];
      });
    });
  }
}

}  // namespace swingmap::ui
