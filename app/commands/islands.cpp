#include "core/compute/orbits/islands.hpp"

#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/commands/table_output.hpp"
#include "core/base/angles.hpp"
#include "core/base/error.hpp"

namespace swingmap::commands {
namespace {

/// The point that --near names along the scene's axes, as (θ1, θ2).
glm::dvec2 near_point(Scene scene, const std::string& text) {
  blaming("--near", [&] { find_setting("center").read(scene, text); });
  const Values values = centre_of(scene).values;
  return {values[0], values[2]};
}

}  // namespace

void islands(const Request& request) {
  const Scene scene = request.scene();
  const double longest_period = positive_option("--max-period", request.max_period, 1e300);
  if (std::max(scene.size.columns, scene.size.rows) > most_pixels_across) {
    throw InputError("islands are sought on up to {} cells across. Lower --size.",
                     most_pixels_across);
  }
  Reader reader{"on the island finder", {Topic::system, Topic::start}};
  if (request.near_to.empty()) reader.topics.insert({Topic::view, Topic::size});
  if (!request.near_to.empty() && request.names("center"))
    request.warn("--center does nothing with --near.");
  request.warn_of_idle({&scene, 1}, reader);
  TableOutput output(request);
  std::vector<Island> found;
  if (request.near_to.empty()) {
    found = find_islands(scene, longest_period, request.progress("Searching"));
  } else if (const auto orbit = nearest_orbit(scene, near_point(scene, request.near_to), 1.5 * pi,
                                              longest_period, request.progress("Searching"))) {
    found.push_back({{*orbit}});
  } else {
    throw Failure("found no stable orbit with a period up to {:g} s. Raise --max-period.",
                  longest_period);
  }

  output.write("island,theta1,theta2,period,stability_index\n");
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Orbit& orbit : found[i].orbits) {
      output.write(fmt::format("{},{},{},{},{}\n", i + 1, orbit.start.x, orbit.start.y,
                               orbit.period(), orbit.index));
    }
  }
  output.commit();
  if (!request.quiet && request.near_to.empty()) {
    request.tell(
        fmt::format("Found {} islands with periods up to {:g} s", found.size(), longest_period));
  }
}

}  // namespace swingmap::commands
