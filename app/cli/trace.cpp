#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/error.hpp"
#include "core/formats/csv.hpp"
#include "core/scene/plan.hpp"
#include "core/trace/follower.hpp"

namespace swingmap::cli {
namespace {

constexpr long most_samples = 100'000'000;
/// In map steps: how far to go between looks at Ctrl-C.
constexpr double longest_hop = 2'000;

}  // namespace

void trace(const Request& request) {
  long samples = 0;
  blaming("--samples", [&] { samples = parse_whole(request.samples, 2, most_samples); });
  const Plan plan(request.scene());
  const Scene& scene = plan.scene;
  const Model& model = *scene.model;
  const bool wants_gl =
      scene.engine != EngineChoice::automatic && scene.engine != EngineChoice::cpu;
  if ((request.names("engine") && wants_gl) || (request.names("precision") && plan.kernel.single)) {
    fmt::print(stderr, "swingmap: note: a trace runs on the CPU, in double precision or better.\n");
  }
  const std::unique_ptr<Follower> follower =
      plan.tile ? exact_follower(plan)
      : request.names("integrator")
          ? fixed_step_follower(model, plan.centre.values, scene.integrator, plan.dt.value())
          : adaptive_follower(model, plan.centre.values);

  TableOutput output(request.output);
  output.write(fmt::format("t,{},energy\n", state_columns(model)));
  ProgressBar bar("Tracing", request.quiet || request.output == "-");
  const double end = scene.time.value();
  double reached = 0;
  State state{};
  for (long sample = 0; sample < samples; ++sample) {
    const double time = sample + 1 == samples
                            ? end
                            : end * static_cast<double>(sample) / static_cast<double>(samples - 1);
    do {
      reached = std::min(time, reached + longest_hop * plan.dt.value());
      state = follower->state_at(reached);
      bar.show(end > 0 ? reached / end : 1);
    } while (reached < time);
    output.write(fmt::format("{},{},{}\n", time, csv_numbers({state.data(), model.state_size}),
                             model.energy(plan.constants, state.data())));
  }
  output.commit();
  if (std::isnan(state[0])) {
    fmt::print(stderr,
               "swingmap: warning: the pendulum blew up, and its last rows are NaN. Lower --dt.\n");
  }
}

}  // namespace swingmap::cli
