#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "app/gl/gl_engine.hpp"
#include "core/export/export_map.hpp"

namespace swingmap::cli {

void render(const Request& request) {
  const Plan plan(request.scene());
  if (plan.blocky) {
    fmt::print(stderr,
               "swingmap: warning: {} precision can't tell these cells apart. Widen the view{}.\n",
               precision_names[plan.precision()],
               plan.scene.precision == Precision::automatic ? "" : ", or use --precision auto");
  }
  if (plan.loses_nudge) {
    fmt::print(stderr,
               "swingmap: warning: a nudge of {} is lost in rounding at this width and precision. "
               "Raise --nudge.\n",
               plan.scene.nudge.text());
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
  if (exported.summary.doubtful) {
    fmt::print(stderr,
               "swingmap: warning: this deep map failed its full-precision check, and may be "
               "wrong. Move or widen the view.\n");
  }
  if (request.quiet) return;
  if (exported.summary.before_hand_over && !facts_of(plan.scene.map).has_event()) {
    fmt::print(stderr,
               "swingmap: note: these pendulums have not parted yet. --until-detail finds when "
               "they do.\n");
  }
  fmt::print(stderr,
             "Wrote {}: {} at t = {} s; {}, {} precision, dt {}; {:.3g} steps in {:.2f} s\n",
             request.output,
             plan.scene.volume ? fmt::format("{0}x{0}x{0}", *plan.scene.volume)
                               : fmt::format("{}x{}", plan.size().columns, plan.size().rows),
             plan.scene.time.text(), exported.engine, precision_names[plan.precision()],
             plan.dt.text(), exported.summary.steps, stopwatch.seconds());
}

}  // namespace swingmap::cli
