#include "app/commands/command.hpp"
#include "core/output/reports/measures.hpp"
#include "core/output/reports/section_report.hpp"

namespace swingmap::commands {
namespace {

Report measure_section(const Request& request, Scene& scene) {
  constexpr std::size_t most_unasked_starts = 1024;
  SectionOrder order{request.text("cross"), request.text("period"),        request.text("sweep"),
                     request.text("plot"),  request.sample_count(100'000), request.has("carry")};
  const bool sweeps = !order.sweep.empty();
  order.chooses_time = !request.names("time");
  check_measurable(scene, "a section");
  if (const std::string file = request.text("starts"); !file.empty())
    order.starts = load_starts(file, *scene.model);
  // The window names no output, and its cells were never meant as starts.
  if (!request.names("size") &&
      (scene.size.count() > most_unasked_starts || request.output.empty()))
    scene = sweeps && order.starts.empty() ? request.one_start(scene) : with_few_starts(scene);

  std::set topics{Topic::transient};
  if (order.starts.empty()) topics.insert({Topic::view, Topic::size});
  request.warn_of_unmeasured(ParameterSweep(*scene.model, order.sweep).ends(scene),
                             "on this section", topics);
  if (order.starts.empty() && scene.size.count() > 1 &&
      View(scene).cell.x < 1e-13 * std::abs(centre_of(scene).point().x))
    request.warn(
        "a section runs in double precision, which can hardly tell these starts apart. Widen the "
        "view.");
  if (!sweeps && request.has("samples")) request.warn("--samples does nothing without --sweep.");
  if (!sweeps && std::exchange(order.carries, false))
    request.warn("--carry does nothing without --sweep.");
  if (!order.plot.empty() && !request.wants_figure())
    request.warn("--plot does nothing on a table, which has every variable.");
  return section_report(scene, order, request.progress("Following"));
}

std::vector<Page> section_pages() {
  const std::vector<Row> folded{
      time_row,
      skip_row,
      {"cross", "Crossing",
       "Such as theta1=0, for a dot each time that it rises through 0, or max:theta1, for one at "
       "each peak"},
      {"period", "Period (s)", "Or a dot at each multiple of this time", "the drive's"},
      {"plot", "Plot", "Two variables, or for a bifurcation just one"}};
  return {{"Section",
           "A dot for each swing of a few dozen pendulums from this view. Regular ones draw "
           "curves, and chaotic ones fill areas.",
           {},
           folded},
          {"Bifurcation",
           "Where one pendulum settles as a parameter changes. It suits a system with a drive and "
           "damping.",
           {{"sweep", "Vary", "", "", sweep_about},
            {"carry", "Carry on from each value to the next",
             "Each run starts where the last one ended, so it keeps to one attractor"}},
           folded,
           true}};
}

}  // namespace

Command section_command() {
  return {"section",
          "Take a Poincaré section, or draw a bifurcation diagram",
          "A .csv table (- prints it), or a .png, .svg or .pdf plot",
          "  swingmap section -o rings.pdf --energy -15\n"
          "  swingmap section -o - --cross theta1=0 --center 1,1 --size 1x1 --time 20\n"
          "  swingmap section -o tree.png --model simple --set b=0.5 --sweep drive=5:15\n",
          {samples_option,
           pixels_option,
           {"cross", "NAME=VALUE",
            "Take a point where this variable or formula rises through this value; also "
            "falling:NAME=VALUE, max:NAME or min:NAME"},
           {"period", "T", "Take a point at each multiple of this time (that of any drive)"},
           {"starts", "FILE",
            "A table of starts, with a column for each variable to set (the view's cells)"},
           {"sweep", "NAME=FROM:TO", "Draw a bifurcation diagram along a variable, or the energy"},
           {"plot", "X,Y", "The variables to plot; with --sweep, just one"},
           {"carry", "", "Start each value of the sweep where the last one ended"}},
          nullptr,
          measure_section,
          "start, t, the state and any swept name. `starts` may be a file, a data frame, a dict of "
          "columns or a structured array",
          section_pages()};
}

}  // namespace swingmap::commands
