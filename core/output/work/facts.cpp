#include "core/output/work/facts.hpp"

#include <fmt/ranges.h>

#include "core/base/files.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/physics/systems/system_text.hpp"
#include "core/scene/needs.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// One spelling for each value, so that 90deg and pi/2 agree.
std::string plain(const Number& number) {
  const Big value = big(number);
  return number_near(value, abs(value) * 1e-170 * 1e-170).text();
}

/// A fact for each setting that `matters`: as a file has it, unless it is `respelt`. Empty ones are
/// left out.
Facts setting_facts(const Scene& scene, bool (Setting::*matters)() const, const Facts& respelt) {
  Facts facts;
  for (const Setting& setting : all_settings()) {
    if (!(setting.*matters)()) continue;
    const std::string name(setting.name);
    const std::string text = respelt.contains(name) ? respelt.at(name) : setting.write(scene);
    if (!text.empty()) facts[name] = text;
  }
  return facts;
}

/// Spaces and comments don't count. Its names may be those of settings, so they are marked.
Facts system_facts(const Scene& scene) {
  const Model& model = *scene.model;
  Facts facts;
  for (const SystemText::Part part :
       {SystemText::coordinates, SystemText::angles, SystemText::equations, SystemText::lagrangian,
        SystemText::dissipation, SystemText::energy, SystemText::escape, SystemText::formula}) {
    for (Passage& line : passage_of(*model.has.text, part).pieces("\n")) {
      std::erase(line.text, ' ');
      std::string& fact = facts[fmt::format("[system] {}", SystemText::keys.at(part))];
      fact += (fact.empty() ? "" : "; ") + line.text;
    }
  }
  for (std::size_t i = 0; i < model.variables.size(); ++i)
    facts[fmt::format("value of {}", model.variables[i].name)] = plain(value_of(scene, i));
  return facts;
}

}  // namespace

Facts simulation_facts(const Sampling& sampling) {
  const Plan& plan = sampling.plan;
  const Scene scene = plan.settled_scene();
  const std::array<Number, 2> spans = plan.view.spans;
  Facts respelt{{"size", fmt::format("{}x{}", plan.size().columns / sampling.samples,
                                     plan.size().rows / sampling.samples)},
                {"width", plain(spans[0])},
                {"height", plain(spans[1])},
                {"time", plain(scene.time)},
                {"dt", plain(plan.dt)},
                {"tolerance", plan.kernel.adapts() ? plain(plan.tolerance) : ""},
                {"map", std::string(plan.kernel.map->name)},
                {"supersample", sampling.samples > 1 ? std::to_string(sampling.samples) : ""},
                {"nudge", scene.map->has(Part::nudged_twin) ? plain(scene.nudge) : ""},
                {"coupling", scene.coupling.value() > 0 ? plain(scene.coupling) : ""}};
  if (!plan.kernel.coupled) respelt["edges"] = "";
  if (!needs::transient(scene).empty()) respelt["skip"] = "";
  if (scene.mesh.find('\n') != std::string::npos)
    respelt["mesh"] = "a file with the checksum " + checksum_text(scene.mesh);
  Facts facts = setting_facts(scene, &Setting::changes_numbers, respelt);

  if (plan.shortcuts.any() || (scene.map->deepens && !scene.exact))
    facts[shortcuts_fact] = plan.shortcuts.dark_growth < never
                                ? fmt::format("those of fade 1 at {} cells", scene.fade_cells)
                                : "taken";
  if (scene.model->has.text != nullptr) {
    facts.merge(system_facts(scene));
    return facts;
  }
  for (const auto& [name, value] : scene.values) facts[name] = plain(value);
  for (std::size_t axis = 0; axis < 2; ++axis)
    facts[scene.axes[axis]] = plain(centre_along(scene, axis));
  for (const Variable& variable : scene.model->variables) {
    const auto given = facts.find(std::string(variable.name));
    if (given != facts.end() && !variable.derived &&
        given->second == plain(Number::parse(variable.default_text)))
      facts.erase(given);
  }
  for (const auto& [name, list] : scene.lists) {
    for (const Number& number : list)
      facts[name] += (facts[name].empty() ? "" : ",") + plain(number);
  }
  return facts;
}

Facts picture_facts(const Scene& scene) {
  const Palette& palette = palette_of(scene);
  // With no such fact, frames are faded by their own cells.
  const bool has_own_cells =
      !fades(scene) || scene.fade_cells == std::min(scene.size.columns, scene.size.rows);
  Facts facts =
      setting_facts(scene, &Setting::changes_picture,
                    {{"palette", palette.name},
                     {"fade-cells", has_own_cells ? "" : std::to_string(scene.fade_cells)}});
  if (scene.model->has.text != nullptr)
    facts["ranges"] = (*scene.model->has.text)[SystemText::ranges];
  if (!scene.palettes.empty())
    facts["stops"] = fmt::format("{}", fmt::join(stop_texts(palette.stops), ","));
  return facts;
}

}  // namespace swingmap
