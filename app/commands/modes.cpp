#include "core/compute/linear/modes.hpp"

#include <fmt/ranges.h>

#include "app/commands/commands.hpp"
#include "app/commands/table_output.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap::commands {

void modes(const Request& request) {
  const Scene scene = request.scene();
  TableOutput output(request);
  const Modes found = modes_of(scene);
  request.warn_of_idle(scene, "on modes, which are small free vibrations about the rest",
                       Bearing::decay);
  output.write(fmt::format("frequency_hz,{}{}\n", fmt::join(found.names, ","),
                           found.is_damped ? ",damped_frequency_hz,damping_ratio" : ""));
  for (const Mode& mode : found.modes) {
    output.write(fmt::format(
        "{},{}{}\n", mode.frequency, csv_numbers(mode.shape),
        found.is_damped ? fmt::format(",{},{}", mode.damped_frequency, mode.damping_ratio) : ""));
  }
  output.commit();
}

}  // namespace swingmap::commands
