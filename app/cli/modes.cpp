#include "core/compute/linear/modes.hpp"

#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap::cli {

void modes(const Request& request) {
  const Scene scene = request.scene();
  TableOutput output(request.output);
  const Modes found = modes_of(scene);
  request.warn_of_idle(scene, "on modes, which are small undamped vibrations about the rest",
                       Bearing::ends);
  output.write(fmt::format("frequency_hz,{}\n", fmt::join(found.names, ",")));
  for (const Mode& mode : found.modes)
    output.write(fmt::format("{},{}\n", mode.frequency, csv_numbers(mode.shape)));
  output.commit();
}

}  // namespace swingmap::cli
