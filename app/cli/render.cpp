#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "app/gl/gl_engine.hpp"
#include "core/export/export_map.hpp"

namespace swingmap::cli {

void render(const Request& request) {
  const Plan plan(request.scene());
  if (plan.blocky) {
    fmt::print(
        stderr, "swingmap: warning: {} precision can't tell these cells apart. Widen the view{}.\n",
        precision_names[plan.precision()], plan.kernel.single ? " or use --precision double" : "");
  }
  if (plan.motionless) {
    fmt::print(stderr,
               "swingmap: warning: every pendulum hangs at rest. Try --set theta1=120deg.\n");
  }
  EnginePool engines(gl::offer_headless_engines);
  const Stopwatch stopwatch;
  const Exported exported =
      export_map(plan, engines, request.output, ProgressBar("Rendering", request.quiet).progress());
  if (!engines.remark().empty()) fmt::print(stderr, "swingmap: {}\n", engines.remark());
  if (exported.summary.blown_up > 0) {
    fmt::print(stderr,
               "swingmap: warning: {} pendulums blew up; they are NaN, or magenta in a picture. "
               "Lower --dt from {}.\n",
               exported.summary.blown_up, plan.dt.text());
  }
  if (request.quiet) return;
  fmt::print(stderr,
             "Wrote {}: {}x{} at t = {} s; {}, {} precision, dt {}; {:.3g} steps in {:.2f} s\n",
             request.output, plan.size().columns, plan.size().rows, plan.scene.time.text(),
             exported.engine, precision_names[plan.precision()], plan.dt.text(),
             exported.summary.steps, stopwatch.seconds());
}

}  // namespace swingmap::cli
