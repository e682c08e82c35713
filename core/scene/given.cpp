#include <map>

#include "core/base/error.hpp"
#include "core/physics/models/mesh_model.hpp"
#include "core/scene/masses.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

void apply_given(Scene& scene, std::span<const Given> settings, std::span<const Given> variables) {
  const bool has_usual_time = scene.time == usual_time(scene);
  std::map<const Setting*, const Given*> in_order;
  for (const Given& given : settings) {
    blaming(given.where, [&] {
      const auto [entry, is_new] = in_order.try_emplace(&find_setting(given.name), &given);
      if (!is_new && entry->second->text != given.text) {
        throw InputError("it is given twice, as {} and {}. Keep one.",
                         in_quotes(entry->second->text), in_quotes(given.text));
      }
    });
  }
  for (const auto& entry : in_order) {
    blaming(entry.second->where, [&] { entry.first->read(scene, entry.second->text); });
  }

  const bool centred = in_order.contains(&find_setting("center"));
  Scene chosen;
  chosen.model = scene.model;
  for (const Given& given : variables) {
    blaming(given.where, [&] {
      if (lower_case(given.name) == "coupling" && !scene.model->keeps_case)
        return find_setting("coupling").read(scene, given.text);
      const Scene before = chosen;
      assign(chosen, given.name, given.text);
      for (const auto& [name, value] : chosen.values) {
        if (centred && (name == scene.axes[0] || name == scene.axes[1])) {
          throw InputError("{} is an axis, so 'center' sets it too. Keep one of them.", name);
        }
        const auto earlier = before.values.find(name);
        if (earlier != before.values.end() && earlier->second.value() != value.value()) {
          throw InputError("{} was already set to {}. Keep one.", name, earlier->second.text());
        }
      }
      for (const auto& [name, list] : before.lists) {
        if (list != chosen.lists[name]) throw InputError("{} was already set. Keep one.", name);
      }
    });
  }
  for (const auto& [name, value] : chosen.values) scene.values[name] = value;
  for (const auto& [name, list] : chosen.lists) scene.lists[name] = list;
  if (scene.model->layout == Layout::mesh && in_order.contains(&find_setting("mesh")) &&
      scene.mesh.starts_with("v ") && !scene.values.contains("floor_y") &&
      value_of(scene, MeshModel::has_floor).value() > 0)
    put_floor_below(scene, true);
  if (has_usual_time && !in_order.contains(&find_setting("time"))) scene.time = usual_time(scene);
}

}  // namespace swingmap
