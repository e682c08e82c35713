#include "app/session/equation_editor.hpp"

#include "app/session/gallery.hpp"
#include "core/physics/systems/system_text.hpp"
#include "core/scene/as_equations.hpp"

namespace swingmap {
namespace {

bool is_exhibit(const ModelRef& model) {
  return std::ranges::any_of(gallery(),
                             [&](const Exhibit& one) { return one.scene.model == model; });
}

}  // namespace

void EquationEditor::apply(LiveMap& map) {
  is_edited_ = true;
  queue_.cancel();
  queue_.submit([this, &map, scene = map.navigator.filled(),
                 typed = text](const Progress& /*progress*/) mutable -> TaskQueue::Delivery {
    try {
      set_system(scene, typed);
      // Its probe is remembered, so the window's own thread won't have to wait for it.
      static_cast<void>(Plan(scene).to_draw());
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
  if (model->has.text == nullptr) {
    is_open = false;
    return queue_.cancel();
  }
  if (std::exchange(model_, model) != model) {
    queue_.cancel();
    fault_.reset();
    text = *model->has.text;
    is_edited_ = own_ && own_->model == model;
  }
  if (is_edited_ || (model != copy_ && !is_exhibit(model))) own_ = map.as_it_stands();
  queue_.deliver();
}

void EquationEditor::add_parameter(LiveMap& map) {
  std::string& lines = text[SystemText::parameters];
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
  lines += fault_.value().unknown + " = 1\n";
  fault_.reset();
  apply(map);
}

}  // namespace swingmap
