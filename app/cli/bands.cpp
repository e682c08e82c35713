#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/output/draw/chain_plots.hpp"

namespace swingmap::cli {

void bands(const Request& request) {
  const Scene scene = request.scene();
  const Dispersion dispersion(scene);
  if (request.wants(".png")) return write_plot(request, scene, dispersion_plot(dispersion));
  TableOutput output(request.output);
  output.write("low_hz,high_hz\n");
  for (const glm::dvec2 gap : dispersion.gaps()) output.write(fmt::format("{},{}\n", gap.x, gap.y));
  output.commit();
}

}  // namespace swingmap::cli
