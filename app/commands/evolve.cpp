#include "app/commands/commands.hpp"
#include "core/compute/studies/evolution.hpp"

namespace swingmap::commands {

void evolve(const Request& request, std::span<const double> starts, std::size_t columns,
            std::span<double> ends) {
  const Scene scene = request.scene();
  const Model& model = *scene.model;
  const Evolution evolution(scene, starts, columns);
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
  const std::size_t lost = evolution.run(engines, ends, request.progress("Evolving"));
  if (lost > 0) {
    request.warn(fmt::format("{} starts blew up, and their rows are NaN. {}", lost,
                             evolution.is_like_a_trace()
                                 ? "A force or a value became infinite: check the parameters."
                                 : "Lower --dt from " + plan.dt.text() + "."));
  }
}

}  // namespace swingmap::commands
