#include "core/output/reports/sweep.hpp"

#include "core/base/error.hpp"
#include "core/plan/idle.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

std::pair<double, double> value_and_reach(const Scene& scene, const std::string& name) {
  const bool is_energy = scene.energy && name == "energy";
  const std::size_t i = is_energy ? 0 : scene.model->index_of(name);
  const double now = is_energy ? scene.energy->value() : centre_of(scene).values[i];
  return {now, now == 0 ? scene.model->variables[i].span : std::abs(now) / 2};
}

}  // namespace

ParameterSweep::ParameterSweep(const Model& model, const std::string& text) {
  if (text.empty()) return;
  const std::vector<std::string> sides = split(text, "=");
  const std::vector<std::string> ends = split(sides.back(), ":");
  if (sides.size() != 2 || ends.size() != 2)
    throw InputError("{} is not a sweep. Write NAME=FROM:TO, as in g=5:15.", in_quotes(text));
  const bool is_energy = lower_case(sides[0]) == "energy" && !model.has_variable(sides[0]);
  variable = is_energy ? nullptr : &model.variables[model.index_of(sides[0])];
  name = variable != nullptr ? variable->name : "energy";
  from = Number::parse(ends[0]).value();
  to = Number::parse(ends[1]).value();
  if (from == to)
    throw InputError("the sweep starts and ends at {:g}. Give it two different ends.", from);
}

Scene ParameterSweep::at(Scene scene, double value) const {
  if (variable != nullptr) assign(scene.values, *scene.model, name, Number(value));
  if (variable == nullptr && !name.empty()) {
    scene.energy = Number(value);
    check_slice(scene);
  }
  return scene;
}

std::vector<std::string> sweepable_names(const Scene& scene) {
  std::vector<std::string> names;
  if (scene.energy) names.emplace_back("energy");
  for (const Variable& variable : scene.model->variables.subspan(scene.model->shown_size)) {
    const std::string name(variable.name);
    if (variable.is_used && why_idle(name, {&scene, 1}, {"", Reader::every_topic()}).empty())
      names.insert(name == "drive" && !scene.energy ? names.begin() : names.end(), name);
  }
  return names;
}

std::string sweep_about(const Scene& scene, const std::string& name) {
  const auto [now, reach] = value_and_reach(scene, name);
  return fmt::format("{}={:.3g}:{:.3g}", name, now == 0 ? 0 : now - reach, now + reach);
}

std::string sweep_onward(const Scene& scene, const std::string& name) {
  const auto [now, reach] = value_and_reach(scene, name);
  return fmt::format("{}={}:{:.3g}", name, now, now + reach);
}

}  // namespace swingmap
