#include <fmt/format.h>
#include "app/commands/command.hpp"
#include "core/output/draw/chain_plots.hpp"

namespace swingmap::commands {
namespace {

Report measure_bands(const Request& request, Scene& scene) {
  const Dispersion dispersion(scene);
  request.warn_of_idle(scene,
                       "on bands, which are of small undamped waves in an endless row of cells",
                       Bearing::body);
  const Progress progress = request.progress("Finding the bands");
  if (request.wants_figure()) return {{dispersion_plot(dispersion, progress)}};
  std::string csv = "low_hz,high_hz\n";
  for (const glm::dvec2 gap : dispersion.gaps(progress))
    csv += fmt::format("{},{}\n", gap.x, gap.y);
  return Report::of_table(csv);
}

}  // namespace

Command bands_command() {
  return {"bands",
          "Find the band gaps of a repeating cell of masses",
          "A .csv table of gaps (- prints it), or a .png, .svg or .pdf dispersion plot",
          "  swingmap bands -o - --model chain --set masses=1,3 --set springs=100,100\n"
          "  swingmap bands -o bands.png --model lattice --set masses=1,4,4,1 --set cell_rows=2\n",
          {},
          nullptr,
          measure_bands,
          "low_hz and high_hz"};
}

}  // namespace swingmap::commands
