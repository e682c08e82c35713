#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/commands/table_output.hpp"
#include "core/output/draw/chain_plots.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap::commands {

void response(const Request& request) {
  const Scene scene = request.scene();
  const LinearChain chain(scene);
  request.warn_of_idle(scene,
                       "on a response, which is of small steady vibrations at every frequency",
                       Bearing::response);
  const auto samples = static_cast<std::size_t>(request.sample_count(100'000));
  if (request.wants_figure())
    return write_plot(request, scene,
                      [&] { return response_plot(chain, request.samples ? samples : 2000); });
  TableOutput output(request);
  output.write("frequency_hz");
  for (std::size_t i = 0; i < chain.rows.size(); ++i) output.write("," + name_in_chain(2 * i));
  output.write("\n");
  for (const double hertz : response_frequencies(chain, samples)) {
    output.write(fmt::format("{},{}\n", hertz, csv_numbers(chain.response_at(hertz))));
  }
  output.commit();
}

}  // namespace swingmap::commands
