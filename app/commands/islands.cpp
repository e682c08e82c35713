#include "core/compute/orbits/islands.hpp"
#include <fmt/format.h>
#include "app/commands/command.hpp"
#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/compute/orbits/satellites.hpp"

namespace swingmap::commands {
namespace {

/// The point that --near names along the scene's axes, as (θ1, θ2).
glm::dvec2 near_point(Scene scene, const std::string& text) {
  blaming("--near", [&] { find_setting("center").read(scene, text); });
  const Values values = centre_of(scene).values;
  return {values[0], values.size() > 2 ? values[2] : 0};
}

std::string orbit_row(std::size_t number, const Orbit& orbit) {
  return fmt::format("{},{},{},{},{}", number, orbit.start.x, orbit.start.y, orbit.period(),
                     orbit.index);
}

std::string satellite_rows(const Scene& scene, const Orbit& orbit, const Progress& progress) {
  const std::optional<Bud> island = bud_of(scene, orbit.start, orbit.period());
  if (!island) throw Failure("this orbit's family can't be followed. Move --near to another.");
  const Shooter shooter(scan_plan(scene));
  std::string rows;
  for (std::size_t number = 1; const Bud& bud : satellites_of(scene, *island, progress)) {
    // Return maps leave an orbit off by about a millionth of its parent's size.
    const Orbit exact = shooter
                            .refine(bud.orbit.start, bud.orbit.half_period, bud.shore.size() / 50,
                                    Shooter::Care::fine)
                            .value_or(bud.orbit);
    rows += fmt::format("{},{}\n", orbit_row(number++, exact), bud.laps);
  }
  return rows;
}

Report measure_islands(const Request& request, Scene& scene) {
  const double longest_period =
      positive_option("--max-period", request.option("max-period").value_or("20"), 1e300);
  if (std::max(scene.size.columns, scene.size.rows) > most_pixels_across)
    throw InputError("islands are sought on up to {} cells across. Lower --size.",
                     most_pixels_across);
  const std::string point = request.text("near");
  if (request.has("satellites") && point.empty())
    throw InputError("--satellites are those of one island. Say which with --near X,Y.");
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
      fmt::format("island,{},period,stability_index", fmt::join(angle_axes(*scene.model), ","));
  if (request.has("satellites"))
    return Report::of_table(
        csv + ",laps\n" +
        satellite_rows(scene, found.front().middle(), request.progress("Looking for satellites")));
  csv += '\n';
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Orbit& orbit : found[i].orbits) csv += orbit_row(i + 1, orbit) + '\n';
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
           {"satellites", "",
            "List that island's satellites instead, with how many of its laps each takes"},
           {"max-period", "T", "The longest period sought, in seconds (20)"}},
          nullptr,
          measure_islands,
          "island, the two angles, period and stability_index; and for satellites, laps"};
}

}  // namespace swingmap::commands
