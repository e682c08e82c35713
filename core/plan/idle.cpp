#include "core/plan/idle.hpp"

#include <fmt/ranges.h>

#include "core/plan/plan.hpp"
#include "core/scene/slice.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

/// Whether a variable is anything but 0 anywhere in the scene.
bool is_in_use(const Scene& scene, const std::string& name) {
  const auto variables = scene.model->variables;
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found != variables.end() && (std::ranges::count(scene.axes, name) > 0 ||
                                      value_of(scene, found - variables.begin()).value() != 0);
}

std::string why_idle_on_a_ring(const Scene& scene, const std::string& name) {
  if (name == "base") return "on a ring, which has no wall";
  if (name != "springs" && name != "dampers") return "";
  const std::vector<double> links = list_of(scene, name);
  const bool has_spare =
      links.size() == list_of(scene, "masses").size() + 1 && links.front() != links.back();
  return has_spare ? "with its first value: a ring has no wall, and the last one closes it" : "";
}

std::string why_variable_is_idle(const std::string& name, const Scene& scene,
                                 const Reader& reader) {
  const Model& model = *scene.model;
  const auto list = std::ranges::find(model.lists, name, &Variable::name);
  const bool is_listed = list != model.lists.end();
  if (model.layout == Layout::chain && place_in_chain(name))
    return reader.reach == Bearing::motion ? "" : reader.where;
  const Variable& variable = is_listed ? *list : model.variables[model.index_of(name)];
  const bool is_start = !is_listed && !model.is_parameter(model.index_of(name));
  if (!variable.is_used) return "in this system, whose formulas never use it";
  if (scene.energy && is_start && model.index_of(name) == solved_speed(scene))
    return "on a slice, whose energy sets that speed";
  if (variable.bearing == Bearing::nothing)
    return "on a chain, lattice or mesh, whose cells are its masses";
  if (variable.bearing > reader.reach) return reader.where;
  if (std::string why = is_ring(scene) ? why_idle_on_a_ring(scene, name) : ""; !why.empty())
    return why;
  if (model.layout == Layout::mesh && scene.mesh != "sheet") {
    if (name == "down") return "without a sheet";
    if (scene.mesh != "ball" && (name == "across" || name == "span"))
      return "on a mesh from a file";
  }
  // A response has a force of its own.
  if (variable.needs.empty() ||
      (variable.bearing == Bearing::response && reader.reach == Bearing::response))
    return "";
  std::vector<std::string> needed = split(variable.needs, " ");
  for (const std::string& other : needed) {
    if (is_in_use(scene, other)) return "";
  }
  if (!model.has_variable(needed.back())) needed.pop_back();
  return fmt::format("without {}", fmt::join(needed, " or "));
}

/// These depend on how the scene turns out to be stepped.
std::string_view why_step_is_idle(std::string_view name, const Scene& scene) {
  if (name == "dt" && Plan(scene).kernel.adapts())
    return "for the accuracy of the adaptive integrator, which its tolerance sets";
  if (name == "tolerance" && !Plan(scene).kernel.adapts()) return "with fixed steps";
  const bool names_adaptive = scene.integrator != nullptr && scene.integrator->adapts();
  if (name == "integrator" && names_adaptive && Plan(scene).is_deep())
    return "in a deep view, which takes fixed steps of dop853";
  return "";
}

std::string why_idle_in(std::string_view name, const Scene& scene, const Reader& reader) {
  const auto setting = std::ranges::find(all_settings(), name, &Setting::name);
  if (setting == all_settings().end() || scene.model->has_variable(name))
    return why_variable_is_idle(scene.model->name_for(name), scene, reader);
  if (reader.own_way.contains(setting->topic)) return "";
  if (!reader.topics.contains(setting->topic)) return reader.where;
  return std::string(setting->lack(scene)) + std::string(why_step_is_idle(name, scene));
}

}  // namespace

std::set<Topic> Reader::every_topic() {
  std::set<Topic> topics;
  for (const Setting& setting : all_settings()) topics.insert(setting.topic);
  return topics;
}

std::string why_idle(std::string_view name, std::span<const Scene> scenes, const Reader& reader) {
  std::string why;
  for (const Scene& scene : scenes) {
    why = why_idle_in(name, scene, reader);
    if (why.empty()) break;
  }
  return why;
}

}  // namespace swingmap
