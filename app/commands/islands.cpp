#include "core/compute/orbits/islands.hpp"
#include <fmt/format.h>
#include "app/commands/command.hpp"
#include "core/base/angles.hpp"
#include "core/base/error.hpp"

namespace swingmap::commands {
namespace {

/// The point that --near names along the scene's axes, as (θ1, θ2).
glm::dvec2 near_point(Scene scene, const std::string& text) {
  blaming("--near", [&] { find_setting("center").read(scene, text); });
  const Values values = centre_of(scene).values;
  return {values[0], values.size() > 2 ? values[2] : 0};
}

Report measure_islands(const Request& request, Scene& scene) {
  const double longest_period =
      positive_option("--max-period", request.option("max-period").value_or("20"), 1e300);
  if (std::max(scene.size.columns, scene.size.rows) > most_pixels_across)
    throw InputError("islands are sought on up to {} cells across. Lower --size.",
                     most_pixels_across);
  const std::string point = request.text("near");
  Reader reader{"on the island finder", {Topic::system, Topic::start}};
  if (point.empty()) reader.topics.insert({Topic::view, Topic::size});
  if (!point.empty() && request.names("center")) request.warn("--center does nothing with --near.");
  request.warn_of_idle({&scene, 1}, reader);

  std::vector<Island> found;
  const Progress progress = request.progress("Searching");
  if (point.empty()) {
    found = find_islands(scene, longest_period, progress);
  } else if (const auto orbit = nearest_orbit(scene, near_point(scene, point), 1.5 * pi,
                                              longest_period, progress)) {
    found.push_back({{*orbit}});
  } else {
    throw Failure("found no stable orbit with a period up to {:g} s. Raise --max-period.",
                  longest_period);
  }

  std::string csv =
      fmt::format("island,{},period,stability_index\n", fmt::join(angle_axes(*scene.model), ","));
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Orbit& orbit : found[i].orbits)
      csv += fmt::format("{},{},{},{},{}\n", i + 1, orbit.start.x, orbit.start.y, orbit.period(),
                         orbit.index);
  }
  Report report = Report::of_table(csv);
  if (point.empty())
    report.findings = {
        fmt::format("Found {} islands with periods up to {:g} s", found.size(), longest_period)};
  return report;
}

}  // namespace

Command islands_command() {
  return {"islands",
          "Find the stable periodic orbits in the view",
          "A .csv table, or - to print it",
          "  swingmap islands -o islands.csv --model compound --set g=9.8 --size 1024x1024\n"
          "  swingmap islands -o - --model compound --set g=9.8 --near 2.5,0.25\n",
          {{"near", "X,Y", "Give only the orbit nearest this point"},
           {"max-period", "T", "The longest period sought, in seconds (20)"}},
          nullptr,
          measure_islands,
          "island, the two angles, period and stability_index"};
}

}  // namespace swingmap::commands
