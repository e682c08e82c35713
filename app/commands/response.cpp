#include <fmt/format.h>
#include "app/commands/command.hpp"
#include "core/output/draw/chain_plots.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap::commands {
namespace {

Report measure_response(const Request& request, Scene& scene) {
  const LinearChain chain(scene);
  request.warn_of_idle(scene,
                       "on a response, which is of small steady vibrations at every frequency",
                       Bearing::response);
  const auto samples = static_cast<std::size_t>(request.sample_count(100'000));
  if (request.wants_figure())
    return {{response_plot(chain, request.has("samples") ? samples : 2000)}};
  return {.write_table = [chain, samples](const Report::Write& write) {
    write("frequency_hz");
    for (std::size_t i = 0; i < chain.rows.size(); ++i) write("," + name_in_chain(2 * i));
    write("\n");
    for (const double hertz : response_frequencies(chain, samples))
      write(fmt::format("{},{}\n", hertz, csv_numbers(chain.response_at(hertz))));
  }};
}

}  // namespace

Command response_command() {
  return {"response",
          "Give a chain's steady amplitudes against the frequency of its drive",
          "A .csv table (- prints it), or a .png, .svg or .pdf plot",
          "  swingmap response -o response.png --model chain --set dampers=0.5,0.5,0.5\n",
          {samples_option},
          nullptr,
          measure_response,
          "frequency_hz, x1, x2 and so on"};
}

}  // namespace swingmap::commands
