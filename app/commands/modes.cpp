#include "core/compute/linear/modes.hpp"
#include <fmt/ranges.h>
#include "app/commands/command.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap::commands {
namespace {

Report measure_modes(const Request& request, Scene& scene) {
  const Modes found = modes_of(scene);
  request.warn_of_idle(scene, "on modes, which are small free vibrations about the rest",
                       Bearing::decay);
  return {.write_table = [found](const Report::Write& write) {
    write(fmt::format("frequency_hz,{}{}\n", fmt::join(found.names, ","),
                      found.is_damped ? ",damped_frequency_hz,damping_ratio" : ""));
    for (const Mode& mode : found.modes) {
      write(fmt::format(
          "{},{}{}\n", mode.frequency, csv_numbers(mode.shape),
          found.is_damped ? fmt::format(",{},{}", mode.damped_frequency, mode.damping_ratio) : ""));
    }
  }};
}

}  // namespace

Command modes_command() {
  return {"modes",
          "List the natural frequencies and mode shapes of a system",
          "A .csv table, or - to print it",
          "  swingmap modes -o - --model triple\n"
          "  swingmap modes -o - --model chain --set masses=1,1 --set springs=1,1,1\n",
          {},
          nullptr,
          measure_modes,
          "frequency_hz, and then each mode's shape"};
}

}  // namespace swingmap::commands
