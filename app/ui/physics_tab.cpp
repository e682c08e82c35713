#include <fmt/format.h>
#include "app/ui/panels.hpp"
#include "core/scene/as_equations.hpp"

namespace swingmap::ui {
namespace {

void model_row(Session& session) {
  const Model& current = *session.map.scene().model;
  std::vector<Choice> models;
  for (const Model* model : all_models())
    models.push_back(
        {std::string(model->title), std::string(model->summary), std::string(model->name)});
  models.push_back(
      {"Your own equations…", "Type differential equations, or a Lagrangian", "typed"});
  ImGui::Spacing();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto chosen = combo("model", std::string(current.title), models, current.summary)) {
    if (*chosen < all_models().size()) return session.choose_model(models[*chosen].key);
    if (current.has.text == nullptr) session.open(first_system(), true);
    return session.edit_equations();
  }
  if (!is_coupled(session.map.scene()) &&
      button(current.has.text != nullptr ? "Edit the equations###equations"
                                         : "Edit as equations###equations",
             "Change the physics itself, and see the map follow as you type", -1,
             session.dock() == Session::Dock::equations))
    session.edit_equations();
}

void edges_row(LiveMap& map) {
  static const std::vector<Choice> edges{
      {"Free", "No spring beyond the last cell", "free"},
      {"Fixed", "A spring to a neighbour that is held still", "fixed"},
      {"Wrapped round", "A spring to the cell at the far side", "periodic"}};
  setting_combo(map, "Edges", "edges", edges);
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

void pendulum_rows(Session& session) {
  LiveMap& map = session.map;
  const Model& model = *map.scene().model;
  if (bool stirred = map.is_stirred();
      has_source(model) &&
      checkbox("Stir with the cursor", stirred,
               "Stand the pendulums on a plane, and pull them toward the cursor"))
    stirred ? map.start_stirring() : map.stop_stirring();
  for (std::size_t i = model.shown_size; i < model.variables.size(); ++i) draw_variable(session, i);
  if (button("Back to the defaults", "Clear every value on this tab", -1)) {
    map.edit([](Scene& scene) {
      std::erase_if(scene.values, [&](const auto& entry) {
        return std::ranges::count(scene.axes, entry.first) == 0;
      });
    });
  }
  const auto is_free = [&](const Variable& variable) {
    return std::ranges::count(map.scene().axes, variable.name) == 0;
  };
  if (std::ranges::any_of(model.variables.first(model.shown_size), is_free) &&
      fold("Start", "What every pendulum starts with, besides what the axes give it")) {
    for (std::size_t i = 0; i < model.shown_size; ++i) draw_variable(session, i);
  }
  if (!is_coupled(map.scene())) draw_mode_list(session, false);
  if (!model.dynamics.takes_forces) return;
  if (!fold("Springs between neighbours", "Join the pendulums into one field",
            is_coupled(map.scene())))
    return;
  setting_field(map, "Stiffness", "coupling", "none (N·m/rad)");
  if (is_coupled(map.scene())) edges_row(map);
}

void advanced_rows(LiveMap& map) {
  std::vector<Choice> methods{{"Automatic", "", "auto"}};
  for (const Integrator* one : integrators::all)
    methods.push_back({std::string(one->title), fmt::format("{} ({})", one->help, one->citation),
                       std::string(one->name)});
  static const std::vector<Choice> precisions{{"Automatic", "", "auto"},
                                              {"Single", "About 7 digits", "single"},
                                              {"Double", "About 16 digits", "double"},
                                              {"Deep", "As many digits as the zoom needs", "deep"}};
  static const std::vector<Choice> engines{{"Automatic", "", "auto"},
                                           {"Processor", "", "cpu"},
                                           {"Graphics card", "", "gl"},
                                           {"Card: fragment shader", "", "gl-fragment"},
                                           {"Card: compute shader", "", "gl-compute"}};
  const auto chosen = [](bool is_automatic, std::string_view name) {
    return is_automatic ? fmt::format(": {}", name) : "";
  };
  const Plan& plan = map.plan();
  if (plan.kernel.adapts())
    setting_field(map, "Tolerance", "tolerance", "Automatic: " + plan.tolerance.text());
  if (!plan.kernel.adapts() || map.scene().dt)
    setting_field(map, "Time step", "dt", fmt::format("Automatic: {} s", plan.dt.text()));
  setting_combo(map, "Integrator", "integrator", methods,
                chosen(map.scene().integrator == nullptr, plan.kernel.integrator->name));
  setting_combo(
      map, "Precision", "precision", precisions,
      chosen(map.scene().precision == Precision::automatic, precision_names[plan.precision()]));
  setting_combo(map, "Engine", "engine", engines);
  const MapFrame* const shown = map.shown().get();
  if (shown == nullptr) return;
  const bool working = map.playback.is_playing() || !map.is_settled() || shown->smoothing;
  paragraph(fmt::format(
      "{}: {}", shown->engine,
      working ? fmt::format("{:.1f} million steps a second", map.steps_a_second() / 1e6) : "idle"));
}

}  // namespace

void draw_physics_tab(Session& session) {
  model_row(session);
  drift_rows(session);
  const Layout layout = session.map.scene().model->layout;
  if (layout == Layout::lattice) edges_row(session.map);
  if (layout == Layout::chain || layout == Layout::lattice) draw_mass_rows(session);
  if (layout == Layout::pendulum) pendulum_rows(session);
  if (layout == Layout::mesh) draw_mesh_rows(session);
  if (fold("Advanced", "The integrator, its step, the precision and the engine"))
    advanced_rows(session.map);
}

}  // namespace swingmap::ui
