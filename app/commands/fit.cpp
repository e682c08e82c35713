#include "app/commands/command.hpp"
#include "core/base/table.hpp"
#include "core/output/reports/fit_report.hpp"

namespace swingmap::commands {
namespace {

FitReport fitted(const Request& request, const Scene& guess, const Progress& progress) {
  if (request.text("recording").empty())
    throw InputError(
        "name the recording, as in swingmap fit swing.csv --free l1,l2 -o fitted.toml.");
  RecordingOrder order{request.text("columns"), request.text("between"), request.text("trial"),
                       request.text("rate"),    request.text("zero"),    request.text("relative")};
  if (request.names("angle-unit")) order.unit = guess.angle_unit;
  return fit_report(load_table(request.text("recording")), order, guess, request.text("free"),
                    progress);
}

Report handed_over(const Request& request, const FitReport& fit, Scene& scene) {
  request.console.take_fit(fit);
  scene = fit.scene;
  return static_cast<const Report&>(fit);
}

Report measure_fit(const Request& request, Scene& scene) {
  request.warn_of_unmeasured({&scene, 1}, "on a fit", {Topic::unit, Topic::label});
  return handed_over(request, fitted(request, scene, request.progress("Fitting")), scene);
}

/// A real pendulum's arms have weight, which someone who drops a file on the first map has had no
/// cause to say.
Report fit_best_model(const Request& request, Scene& scene) {
  if (scene.model != Scene().model || request.has("free")) return measure_fit(request, scene);
  const Progress progress = request.progress("Fitting");
  const FitReport points = fitted(request, scene, stage_of(progress, 0, 0.5));
  set_model(scene, find_model("compound"));
  FitReport rods = fitted(request, scene, stage_of(progress, 0.5, 1));
  rods.findings.emplace_back(
      "Rigid arms fit it better than point masses, so the map now has those.");
  const bool is_better =
      rods.holds_until > points.holds_until ||
      (rods.holds_until == points.holds_until && rods.rms + 1e-5 < 0.7 * points.rms);
  return handed_over(request, is_better ? rods : points, scene);
}

Page fit_page() {
  return {
      "Your pendulum",
      "Drop a table of a real pendulum's angles, or of its joints' x and y, on this window. The "
      "map's model is fitted to it.",
      {{"recording", "Choose a recording…", "A .csv, .tsv, .txt or .dat file"}},
      {{"free", "Fit", "The parameters to find, such as l1,l2,m2", "lengths, masses, friction"},
       {"columns", "Columns", "Such as t,theta1,theta2 or t,x1,y1,x2,y2, with - for one to skip",
        "from the file"},
       {"between", "Times", "Such as 0:3, to fit only those seconds", "all"},
       {"trial", "Trial", "Counting from 1", "1"},
       {"rate", "Rate", "Rows a second, for a file with no times", "from the file"},
       {"zero", "Zero", "What it reads when an arm hangs down, such as 180deg", "from the motion"},
       {"relative", "Relative", "yes if each angle is from the arm above, or else no",
        "from the motion"},
       {"angle-unit", "Unit", "Of the recording's angles: radians or degrees", "from the file"}},
      false,
      false,
      fit_best_model};
}

}  // namespace

Command fit_command() {
  return {
      "fit",
      "Fit a model to a recording of a real pendulum",
      "A .toml scene, a .csv table (- prints it), or a .png, .svg or .pdf plot",
      "  swingmap fit swing.csv -o mine.toml --set l1=0.2 --set l2=0.15 --free l1,l2,m2\n"
      "  swingmap fit joints.txt guess.toml -o - --rate 400 --columns x0,y0,x1,y1,x2,y2\n",
      {{"recording", "FILE", "A table of times and angles, or of the joints' x and y",
        Option::Kind::positional},
       {"free", "A,B,...", "The parameters to fit, or none (lengths, masses and friction)"},
       {"columns", "A,B,...",
        "What each column is: t, trial, a variable, x0, y0, x1, y1 and so on, or -"},
       {"between", "FROM:TO", "Fit only the rows of these times"},
       {"trial", "N", "Which trial to fit, counting from 1 (1)"},
       {"rate", "HZ", "Rows a second, for a recording with no times"},
       {"zero", "ANGLE", "What the recording reads when an arm hangs down (whichever suits it)"},
       {"relative", "yes|no", "Whether each angle is from the arm above (whichever suits it)"}},
      nullptr,
      measure_fit,
      "",
      {fit_page()}};
}

}  // namespace swingmap::commands
