#include <fmt/format.h>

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

void edges_row(LiveMap& map) {
  setting_combo(map, "Edges", "edges", edge_names.names, edge_names[map.scene().edges]);
}

/// A list, or the start of one of a chain's masses.
void text_row(LiveMap& map, const std::string& name, std::string_view label,
              const std::string& current, std::string_view tooltip, const std::string& hint) {
  row(label);
  const auto typed = field(name, current, tooltip, hint);
  if (!typed) return;
  map.edit([&](Scene& scene) {
    const std::size_t before = list_of(scene, "masses").size();
    scene.lists.erase(name);
    scene.values.erase(name);
    if (!typed->empty()) assign(scene, name, *typed);
    // The other lists can't be typed at the same moment, so they grow or shrink to fit.
    const std::size_t count = list_of(scene, "masses").size();
    for (auto& [other, list] : scene.lists) {
      if (other != name) list.resize(list.size() + count - before, Number(list.back()));
    }
    std::erase_if(scene.values, [&](const auto& entry) {
      return place_in_chain(entry.first).value_or(0) >= 2 * count;
    });
  });
}

void modes_section(Session& session, bool open_at_first) {
  ImGui::Spacing();
  const bool open =
      ImGui::CollapsingHeader("Natural modes", open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  describe("modes", "Small vibrations about the rest position, each at one frequency");
  if (open) draw_mode_list(session);
}

void drift_rows(Session& session) {
  const std::optional<Drift>& drift = session.checkup.drift();
  if (!drift) return;
  paragraph(drift->what, ink::warning);
  if (drift->remedy.empty())
    return paragraph("Try a shorter timeline, or a far shorter time step.", ink::dim);
  std::string settings;
  for (const Given& setting : drift->remedy) {
    settings += fmt::format("{}{} {}", settings.empty() ? "" : ", ",
                            setting.name == "dt" ? "time step" : setting.name, setting.text);
  }
  if (button("Make it accurate", fmt::format("Set {}, which keeps that within 0.01%", settings), -1,
             true))
    session.checkup.mend(session.map);
}

void method_rows(LiveMap& map) {
  const Scene scene = map.scene();
  const auto with_choice = [](bool automatic, std::string_view name, std::string_view chosen) {
    return automatic ? fmt::format("auto: {}", chosen) : std::string(name);
  };
  if (map.plan().kernel.adapts())
    setting_field(map, "Tolerance", "tolerance", "auto: " + map.plan().tolerance.text());
  if (!map.plan().kernel.adapts() || scene.dt)
    setting_field(map, "Time step", "dt", fmt::format("auto: {} s", map.plan().dt.text()));
  setting_combo(
      map, "Integrator", "integrator", integrator_names.names,
      with_choice(scene.integrator == Integrator::automatic, integrator_names[scene.integrator],
                  integrator_names[map.plan().integrator]));
  setting_combo(
      map, "Precision", "precision", precision_names.names,
      with_choice(scene.precision == Precision::automatic, precision_names[scene.precision],
                  precision_names[map.plan().precision()]));
  setting_combo(map, "Engine", "engine", engine_names.names,
                with_choice(scene.engine == EngineChoice::automatic && map.shown(),
                            engine_names[scene.engine], map.shown() ? map.shown()->engine : ""));
}

}  // namespace

void draw_mass_rows(Session& session) {
  LiveMap& map = session.map;
  heading("Masses and springs");
  model_row(session);
  const Scene scene = map.scene();
  const Model& model = *scene.model;
  for (const Variable& list : model.lists) {
    const auto given = scene.lists.find(list.name);
    text_row(map, std::string(list.name), list.label,
             given != scene.lists.end() ? joined_text(given->second) : "",
             fmt::format("{}. In {}, with commas between.", list.help, list.unit),
             std::string(list.default_text));
  }
  const bool is_chain = model.layout == Layout::chain;
  if (model.layout == Layout::lattice) edges_row(map);
  if (bool ring = is_ring(scene); is_chain) {
    row("");
    if (checkbox("Ring", ring, "Join the last mass to the first, with no walls")) {
      map.edit([&](Scene& changed) {
        // A chain with walls needs one more of each.
        for (auto& [name, list] : changed.lists) {
          if (name == "masses" || list.size() != list_of(scene, "masses").size()) continue;
          list.insert(list.begin(), Number(list.back()));
        }
        changed.edges = ring ? Edges::periodic : Edges::free;
      });
    }
  }
  // Those of a long chain take seconds to find.
  if (is_chain) modes_section(session, list_of(scene, "masses").size() <= 50);
  heading("Forces");
  for (std::size_t i = model.state_size + scene.axes.size(); i < model.variables.size(); ++i)
    variable_row(map, i);
  heading("Start");
  for (std::size_t i = 0; !is_chain && i < model.state_size; ++i) variable_row(map, i);
  constexpr std::size_t most_rows = 16;
  for (std::size_t i = 0; is_chain && i < std::min(most_rows, 2 * list_of(scene, "masses").size());
       ++i) {
    const std::string name = name_in_chain(i);
    const auto given = scene.values.find(name);
    text_row(map, name, name, given != scene.values.end() ? given->second.text() : "",
             i % 2 == 0 ? "Start displacement, in m" : "Start speed, in m/s",
             value_of(scene, i % 2).text());
  }
}

void draw_source_rows(LiveMap& map) {
  heading("Source");
  for (const char* name : {"gm", "softening"}) variable_row(map, map.scene().model->index_of(name));
  row("");
  bool stirred = map.is_stirred();
  if (checkbox("Stir with the cursor", stirred,
               "Stand the pendulums on a plane, and pull them toward the cursor")) {
    stirred ? map.start_stirring() : map.stop_stirring();
  }
}

void draw_physics_tab(Session& session) {
  LiveMap& map = session.map;
  heading("Method");
  method_rows(map);
  drift_rows(session);
  if (map.scene().model->layout != Layout::pendulum) return draw_mass_rows(session);
  heading("Pendulum");
  model_row(session);
  if (map.scene().model->layout != Layout::pendulum) return;
  setting_field(map, "Coupling", "coupling", "none");
  if (is_coupled(map.scene())) {
    edges_row(map);
  } else {
    modes_section(session, false);
  }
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
