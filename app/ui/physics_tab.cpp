#include "app/ui/panels.hpp"
#include "core/physics/models/mesh_model.hpp"
#include "core/scene/as_equations.hpp"

namespace swingmap::ui {
namespace {

void model_row(Session& session) {
  const Model& current = *session.map.scene().model;
  std::vector<Choice> models;
  for (const Model* model : all_models())
    models.emplace_back(model->title, model->summary, model->name);
  models.emplace_back("Your own equations…", "Type differential equations, or a Lagrangian",
                      "typed");
  ImGui::Spacing();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto chosen = combo("model", std::string(current.title), models, current.summary)) {
    if (*chosen < all_models().size()) return session.choose_model(models[*chosen].key);
    return session.edit_own_equations();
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

/// A list, or the start of one of a chain's masses.
void text_row(LiveMap& map, const std::string& name, std::string_view label,
              const std::string& current, std::string_view tooltip, const std::string& hint,
              std::string_view unit) {
  row(label);
  ImGui::SetNextItemWidth(-3.4F * em());
  const auto typed = field(name, current, tooltip, hint);
  ImGui::SameLine();
  text(unit, ink::dim);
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

/// Every variable and list of a chain or lattice.
void mass_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene scene = map.scene();
  const Model& model = *scene.model;
  for (const Variable& list : model.lists) {
    const auto given = scene.lists.find(list.name);
    text_row(map, std::string(list.name), plain_name(model, list),
             given != scene.lists.end() ? joined_text(given->second) : "",
             fmt::format("{}. In {}, with commas between.", list.help, list.unit),
             std::string(list.default_text), list.unit);
  }
  const bool is_chain = model.layout == Layout::chain;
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
  if (is_chain) draw_mode_list(session, list_of(scene, "masses").size() <= 50);
  heading("Forces");
  for (std::size_t i = model.state_size + scene.axes.size(); i < model.variables.size(); ++i)
    draw_variable(session, i);
  heading("Start");
  for (std::size_t i = 0; !is_chain && i < model.state_size; ++i) draw_variable(session, i);
  constexpr std::size_t most_rows = 16;
  for (std::size_t i = 0; is_chain && i < std::min(most_rows, 2 * list_of(scene, "masses").size());
       ++i) {
    const std::string name = name_in_chain(i);
    const auto given = scene.values.find(name);
    text_row(map, name, fmt::format("{} {}", i % 2 == 0 ? "Place" : "Speed", i / 2 + 1),
             given != scene.values.end() ? given->second.text() : "",
             i % 2 == 0 ? "Start displacement, in m" : "Start speed, in m/s",
             value_of(scene, i % 2).text(), model.variables[i % 2].unit);
  }
}

void shape_rows(LiveMap& map) {
  static const std::vector<Choice> shapes{
      {"Sheet", "A square of cloth", "sheet"},
      {"Ball", "A hollow ball, which can hold pressure", "ball"}};
  const std::string& shape = map.scene().mesh;
  row("Shape");
  if (const auto chosen =
          combo("mesh", shape == "sheet" ? "Sheet" : (shape == "ball" ? "Ball" : "From a file"),
                shapes, "For a shape of your own, open an OBJ file or drop it on the window")) {
    map.edit([&](Scene& scene) {
      scene.mesh = shapes[*chosen].key;
      scene.lists.clear();
      // Those of one shape seldom suit another.
      for (const char* name : {"pressure", "tension", "sphere", "y", "floor_y", "span"})
        scene.values.erase(name);
      if (scene.mesh == "ball") scene.values["pressure"] = Number(10.0);
    });
  }
  const auto pinned = map.scene().lists.find("pinned");
  row("Pinned");
  if (const auto typed =
          field("pinned", pinned != map.scene().lists.end() ? joined_text(pinned->second) : "",
                "The numbers of the points that are held still, with commas between. Rest the "
                "cursor on a point to see its number.",
                "none")) {
    map.edit([&](Scene& scene) { assign(scene, "pinned", typed->empty() ? "0" : *typed); });
  }
}

void mesh_rows(Session& session) {
  const auto rows = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i <= last; ++i) draw_variable(session, i);
  };
  shape_rows(session.map);
  rows(MeshModel::across, MeshModel::width);
  if (fold("Material", "Its mass, springs and pressure", true))
    rows(MeshModel::mass, MeshModel::firmness);
  if (fold("Surroundings", "Gravity, the floor and the sphere"))
    rows(MeshModel::g, MeshModel::hardness);
  if (!fold("Start", "Where it starts, and how fast")) return;
  rows(0, session.map.scene().model->state_size - 1);
  rows(MeshModel::tilt, MeshModel::spin);
}

void advanced_rows(LiveMap& map) {
  std::vector<Choice> methods{{"Automatic", "", "auto"}};
  for (const Integrator* one : integrators::all)
    methods.emplace_back(one->title, fmt::format("{} ({})", one->help, one->citation), one->name);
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
  if (layout == Layout::chain || layout == Layout::lattice) mass_rows(session);
  if (layout == Layout::pendulum) pendulum_rows(session);
  if (layout == Layout::mesh) mesh_rows(session);
  if (fold("Advanced", "The integrator, its step, the precision and the engine"))
    advanced_rows(session.map);
}

}  // namespace swingmap::ui
