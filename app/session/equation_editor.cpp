#include "app/session/equation_editor.hpp"

#include "core/physics/systems/system.hpp"
#include "core/scene/as_equations.hpp"

namespace swingmap {

void EquationEditor::apply(LiveMap& map) {
  lane_.cancel();
  lane_.submit(
      [this, &map, scene = map.navigator.filled(), typed = text](
          EnginePool& /*engines*/, const Progress& /*progress*/) mutable -> JobLane::Delivery {
        try {
          set_system(scene, typed);
          // Its probe is remembered, so the window's own thread won't have to wait for it.
          Plan::to_draw(scene);
        } catch (const SystemError& error) {
          return [this, error] { fault_ = error; };
        }
        return [this, &map, typed] {
          fault_.reset();
          map.edit([&](Scene& shown) { set_system(shown, typed); });
          model_ = map.scene().model;
        };
      });
}

void EquationEditor::update(LiveMap& map) {
  const ModelRef model = map.scene().model;
  if (std::exchange(model_, model) != model) {
    lane_.cancel();
    fault_.reset();
    if (model->system != nullptr) text = model->system->text;
  }
  is_open = is_open && model->system != nullptr;
  lane_.deliver();
}

void EquationEditor::add_parameter(LiveMap& map) {
  std::string& lines = text[SystemText::parameters];
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
  lines += fault_.value().unknown + " = 1\n";
  fault_.reset();
  apply(map);
}

}  // namespace swingmap
