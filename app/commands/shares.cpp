#include "core/compute/studies/shares.hpp"
#include "app/commands/command.hpp"
#include "core/output/reports/measures.hpp"

namespace swingmap::commands {
namespace {

Report measure_shares(const Request& request, Scene& scene) {
  check_measurable(scene, "a share");
  if (request.wants_figure() && !scene.map->has_outcomes)
    throw InputError(
        "a chaotic share has no plot. End the name with .csv, or choose the attractor, flip or "
        "escape map.");
  request.warn_of_unmeasured({&scene, 1}, "on shares",
                             {Topic::transient, Topic::view, Topic::size, Topic::map, Topic::step});
  if (!request.names("time")) scene = run_until_settled(scene);
  return shares_report(scene, request.has("samples") ? request.sample_count(1'000'000) : 1000,
                       request.progress("Sampling"));
}

}  // namespace

Command shares_command() {
  return {"shares",
          "Measure how much of a view is chaotic, or lies in each basin",
          "A .csv table (- prints it), or a .png, .svg or .pdf plot",
          "  swingmap shares -o - --energy -15\n"
          "  swingmap shares -o boundary.svg --map flip --time 10\n",
          {{"samples", "N", "Random starts (1000)"}, pixels_option},
          nullptr,
          measure_shares,
          "quantity, value and error",
          {{"How much?",
            "How much of this view is chaotic. On a map of basins or flips, it gives each one's "
            "share, and how tangled their boundary is.",
            {},
            {time_row, skip_row},
            false,
            true}}};
}

}  // namespace swingmap::commands
