#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/commands/table_output.hpp"
#include "core/output/draw/chain_plots.hpp"

namespace swingmap::commands {

void bands(const Request& request) {
  const Scene scene = request.scene();
  const Dispersion dispersion(scene);
  request.warn_of_idle(scene,
                       "on bands, which are of small undamped waves in an endless row of cells",
                       Bearing::body);
  const Progress progress = request.progress("Finding the bands");
  if (request.wants_figure())
    return write_plot(request, scene, [&] { return dispersion_plot(dispersion, progress); });
  TableOutput output(request);
  const std::vector<glm::dvec2> gaps = dispersion.gaps(progress);
  output.write("low_hz,high_hz\n");
  for (const glm::dvec2 gap : gaps) output.write(fmt::format("{},{}\n", gap.x, gap.y));
  output.commit();
}

}  // namespace swingmap::commands
