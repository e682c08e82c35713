#include "app/commands/command.hpp"
#include "core/base/error.hpp"
#include "core/output/reports/measures.hpp"
#include "core/output/reports/orbit_report.hpp"

namespace swingmap::commands {
namespace {

Report measure_orbit(const Request& request, Scene& scene) {
  check_measurable(scene, "an orbit");
  // The window names no output.
  OrbitOrder order{{},
                   request.text("sweep"),
                   request.text("plot"),
                   request.wants_figure() || request.output.empty()};
  if (request.has("period")) {
    blaming("--period", [&] {
      order.period = Number::parse(request.text("period")).value();
      if (!(*order.period >= 0 && *order.period < 1e12))
        throw InputError("give a guess in seconds, or 0 for an equilibrium.");
    });
  }
  request.warn_of_unmeasured(ParameterSweep(*scene.model, order.sweep).ends(scene), "on an orbit",
                             {});
  if (!order.plot.empty() && !order.is_drawn)
    request.warn("--plot does nothing on a table, which has every variable.");
  note_centred_axes(request, scene);
  scene.size = {1, 1};
  return orbit_report(scene, order, request.progress("Following"));
}

std::vector<Page> orbit_pages() {
  const std::vector<Row> folded{
      {"period", "Period (s)", "A guess at how long it takes to repeat, or 0 for a place of rest"},
      {"plot", "Plot", "Two variables, or for a branch just one"}};
  return {{"Orbit",
           "The exactly repeating motion, or the place of rest, that is nearest to the pendulum "
           "you click, and whether it is stable.",
           {},
           folded,
           true},
          {"Branch",
           "What becomes of the repeating motion nearest to the pendulum you click, as a parameter "
           "changes: where it turns unstable, "
           "doubles its period or vanishes.",
           {{"sweep", "Vary", "", "", sweep_onward}},
           folded,
           true}};
}

}  // namespace

Command orbit_command() {
  return {"orbit",
          "Find the periodic orbit or equilibrium nearest to a start, and follow it",
          "A .csv table (- prints it), or a .png, .svg or .pdf plot",
          "  swingmap orbit -o - --center 0.5,0.7\n"
          "  swingmap orbit -o - --center 3,0.1 --period 0\n"
          "  swingmap orbit -o branch.png --model simple --set b=0.5 --sweep drive=1:10\n",
          {{"period", "T", "A guess at its period, or 0 for an equilibrium (whichever is nearest)"},
           {"sweep", "NAME=FROM:TO", "Follow it along a parameter, or the energy"},
           {"plot", "X,Y", "The variables to plot; with --sweep, just one"},
           pixels_option},
          nullptr,
          measure_orbit,
          "the state, period and multiplier, and with `sweep` its name and event",
          orbit_pages()};
}

}  // namespace swingmap::commands
