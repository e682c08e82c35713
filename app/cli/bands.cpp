#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/output/draw/chain_plots.hpp"

namespace swingmap::cli {

void bands(const Request& request) {
  const Scene scene = request.scene();
  const Dispersion dispersion(scene);
  request.warn_of_idle(scene,
                       "on bands, which are of small undamped waves in an endless row of cells",
                       Bearing::body);
  ProgressBar bar("Finding the bands", request.quiet);
  if (request.wants_figure())
    return write_plot(request, scene, dispersion_plot(dispersion, bar.progress()));
  TableOutput output(request.output);
  const std::vector<glm::dvec2> gaps = dispersion.gaps(bar.progress());
  bar.erase();
  output.write("low_hz,high_hz\n");
  for (const glm::dvec2 gap : gaps) output.write(fmt::format("{},{}\n", gap.x, gap.y));
  output.commit();
}

}  // namespace swingmap::cli
