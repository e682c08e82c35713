#include "app/commands/evolve.hpp"
#include "core/base/error.hpp"
#include "core/compute/studies/evolution.hpp"
#include "core/output/formats/csv.hpp"
#include "core/physics/models/columns.hpp"

namespace swingmap::commands {

namespace {

/// The state's own columns, in its order and units.
std::vector<double> starts_by_name(const Model& model, const Starts& starts) {
  const std::vector<Heading> headings(starts.names.begin(), starts.names.end());
  const std::vector<VariableColumn> columns = variables_in(headings, model);
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    if (i == columns.size() || columns[i].variable != i)
      throw InputError("the starts have no column named {}. Give a column for each of {}.",
                       model.variables[i].name, state_columns(model));
  }
  if (columns.size() > model.shown_size)
    throw InputError("all the starts share one {}. Give it with --set, and not as a column.",
                     model.variables[columns.back().variable].name);
  std::vector<double> states;
  for (std::size_t row = 0; row < starts.numbers.size(); row += starts.columns) {
    stop_if_asked();
    for (const VariableColumn& one : columns)
      states.push_back(starts.numbers[row + one.column] * one.scale.value_or(1));
  }
  return states;
}

}  // namespace

void evolve(const Request& request, Starts starts, std::span<double> ends) {
  const Scene scene = request.scene();
  const Model& model = *scene.model;
  std::vector<double> named;
  if (!starts.names.empty()) starts = {named = starts_by_name(model, starts), model.shown_size};
  const Evolution evolution(scene, starts.numbers, starts.columns);
  request.console.print(state_columns(model));
  const Plan& plan = evolution.plan();
  request.warn_of_idle({&scene, 1}, {"on a list of starts",
                                     {Topic::system, Topic::time, Topic::step, Topic::accuracy,
                                      Topic::precision, Topic::engine}});
  for (const Given& given : request.variables) {
    const auto state = model.variables.first(model.shown_size);
    if (std::ranges::count(state, model.name_for(given.name), &Variable::name) > 0)
      request.warn(fmt::format("--set {} does nothing, since each start has its own.", given.name));
  }
  if (!evolution.is_like_a_trace()) request.warn_of_drift(plan, scene.time.value());

  EnginePool engines(request.gl_opener());
  const std::size_t lost =
      evolution.run(engines, ends.first(starts.numbers.size()), request.progress("Evolving"));
  if (lost > 0) {
    request.warn(fmt::format("{} starts blew up, and their rows are NaN. {}", lost,
                             evolution.is_like_a_trace()
                                 ? std::string(model.why_lost())
                                 : "Lower --dt from " + plan.dt.text() + "."));
  }
}

}  // namespace swingmap::commands
