#include "app/commands/command.hpp"
#include "core/output/reports/measures.hpp"

namespace swingmap::commands {
namespace {

Report measure_spectrum(const Request& request, Scene& scene) {
  check_measurable(scene, "a spectrum");
  request.warn_of_unmeasured({&scene, 1}, "on a spectrum", {Topic::transient});
  scene = request.one_start(scene);
  return spectrum_report(scene, !request.names("time"), request.progress("Following"));
}

}  // namespace

Command spectrum_command() {
  return {"spectrum",
          "Find every Lyapunov exponent of the pendulum at the view's centre",
          "A .csv table (- prints it), or a .png, .svg or .pdf plot",
          "  swingmap spectrum -o - --center 2,2.5 --time 2000\n",
          {},
          nullptr,
          measure_spectrum,
          "",
          {{"Exponents",
            "How fast nudges grow or shrink, for the pendulum that you click. One above zero means "
            "chaos.",
            {},
            {time_row, skip_row},
            true}}};
}

}  // namespace swingmap::commands
