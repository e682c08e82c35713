#include "app/ui/panels.hpp"
#include "app/ui/window_canvas.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/export/sheets.hpp"

namespace swingmap::ui {
namespace {

using Instrument = Instruments::Kind;

struct InstrumentPage {
  const char* name;
  const char* about;
};
constexpr std::array<InstrumentPage, 5> instrument_pages{{
    {"Section",
     "A dot for each swing of a few dozen pendulums from this view. Regular ones draw curves, and "
     "chaotic ones fill areas."},
    {"Bifurcation",
     "Where one pendulum settles as a parameter changes. It suits a system with a drive and "
     "damping."},
    {"Exponents",
     "How fast nudges grow or shrink, for the pendulum that you click. One above zero means "
     "chaos."},
    {"Shares",
     "How much of this view is chaotic. On a map of basins or flips, it gives each one's share, "
     "and how tangled their boundary is."},
    {"Your pendulum",
     "Drop a table of a real pendulum's angles, or of its joints' x and y, on this window. The "
     "map's model is fitted to it."},
}};

void text_row(const char* label, std::string& value, const char* tooltip, const std::string& hint) {
  row(label);
  if (const auto typed = field(std::string("measure/") + label, value, tooltip, hint))
    value = trimmed(*typed);
}

void recording_rows(Session& session, Controls& controls) {
  Instruments& instruments = session.instruments;
  RecordingOrder& order = instruments.recording;
  if (button("Choose a recording…", "A .csv, .tsv, .txt or .dat file", -1))
    controls.chooser.open(FileChooser::Job::open, session);
  if (!fold("How to read and fit it", "For a file that is misread, or to fit other parameters"))
    return;
  text_row("Fit", instruments.free, "The parameters to find",
           usual_free_parameters(*session.map.scene().model));
  text_row("Columns", order.columns,
           "Such as t,theta1,theta2 or t,x1,y1,x2,y2, with - for one to skip", "from the file");
  text_row("Times", order.between, "Such as 0:3, to fit only those seconds", "all");
  text_row("Trial", order.trial, "Counting from 1", "1");
  text_row("Rate", order.rate, "Rows a second, for a file with no times", "from the file");
  text_row("Zero", order.zero, "What it reads when an arm hangs down, such as 180deg",
           "from the motion");
  text_row("Relative", order.relative, "yes if each angle is from the arm above, or else no",
           "from the motion");
  row("Unit");
  const std::array<Choice, 3> units{{{"From the file", ""}, {"Radians", ""}, {"Degrees", ""}}};
  if (const auto chosen =
          combo("measure/unit",
                units.at(order.unit ? 1 + static_cast<std::size_t>(*order.unit) : 0).label, units,
                "Of the recording's angles"))
    order.unit = *chosen == 0 ? std::nullopt : std::optional(static_cast<AngleUnit>(*chosen - 1));
}

void question_rows(Session& session) {
  Instruments& instruments = session.instruments;
  SectionOrder& order = instruments.section;
  if (instruments.kind == Instrument::bifurcation) {
    text_row("Sweep", order.sweep, "NAME=FROM:TO", usual_sweep(session.map.scene()));
    checkbox("Carry on from each value to the next", order.carries,
             "Each run starts where the last one ended, so it keeps to one attractor");
  }
  if (!fold("Options", "How long to run, and when to take each dot")) return;
  text_row("Time (s)", instruments.time, "Longer is slower and more exact", "automatic");
  text_row("Skip (s)", instruments.skip, "Leave out this much while the motion settles",
           "automatic");
  if (instruments.kind != Instrument::section && instruments.kind != Instrument::bifurcation)
    return;
  text_row("Crossing", order.cross, "Such as theta1=0: a dot each time that it rises through 0",
           "automatic");
  text_row("Period (s)", order.period, "Or a dot at each multiple of this time", "the drive's");
  text_row("Plot", order.plot, "Two variables, or for a bifurcation just one", "automatic");
}

/// Takes a band of the panel, so many lines high.
Rect take_band(float lines) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, std::round(lines * em())});
  return {glm::round(last_item().min), glm::round(last_item().max)};
}

void draw_recording_beside_model(Playback& clock, const FitReport& fit) {
  const std::array<Swing, 2> swings{{{"Recording", ink::accent, &fit.model, &fit.recorded},
                                     {"Model", ink::warning, &fit.model, &fit.model.track}}};
  const Rect stage = take_band(8.5F);
  landmarks()["measure/stage"] = stage;
  WindowCanvas canvas;
  for (int i = 0; i < 2; ++i) {
    const Swing& swing = swings.at(i);
    const Rect box = stage.part(i, {2, 1});
    const Rig rig(canvas, box, swings);
    rig.draw_guides();
    rig.draw_path(swing, std::max(0.0, clock.time() - 100 * swing.track->interval), clock.time(),
                  true);
    rig.draw_arms(swing, clock.time());
    canvas.label(box.min, {0, 0},
                 i == 1 && clock.time() > fit.holds_until ? "Model, parted" : swing.name,
                 swing.colour);
  }
  transport("recording", clock);
  timeline("recording", clock, 0);
}

void draw_result(Session& session, Controls& controls, const Instruments::Result& result) {
  const Report& report = *result.report;
  for (const std::string& warning : report.warnings) paragraph("Note: " + warning, ink::warning);
  // A fit's first finding is its verdict.
  if (result.fit) paragraph(report.findings.front(), ink::text);
  if (result.fit) draw_recording_beside_model(session.instruments.clock, *result.fit);
  if (!report.plots.empty()) {
    const Rect box = take_band(18);
    const glm::ivec2 size(box.size());
    auto& [texture, shown, is_light] = controls.plots;
    if (shown != result.report || texture.size() != size ||
        is_light != session.preferences.light_theme) {
      shown = result.report;
      is_light = session.preferences.light_theme;
      Image image(size.x, size.y, themed(ink::paper));
      draw_on(
          image, em(),
          [&](Canvas& canvas) {
            draw_plots(canvas, {{0, 0}, size}, report.plots);
          },
          {0, 0}, is_light);
      texture.upload(image);
    }
    texture.draw(box);
    landmarks()["measure/plot"] = box;
  }
  for (const std::string& finding : std::span(report.findings).subspan(result.fit ? 1 : 0))
    paragraph(finding, ink::text);
}

void save_row(Session& session, const Instruments::Result& result) {
  constexpr std::array<std::pair<const char*, const char*>, 4> files{
      {{"Save CSV", "-measured.csv"},
       {"Save PNG", "-measured.png"},
       {"Save SVG", "-measured.svg"},
       {"Save PDF", "-measured.pdf"}}};
  const float width = share_of_line(4);
  for (const auto& [label, suffix] : std::span(files).first(result.report->plots.empty() ? 1 : 4)) {
    if (button(label, "Into the folder that the Save tab names", width))
      session.snapshots.save_report(result.scene, result.report, suffix);
    ImGui::SameLine();
  }
}

}  // namespace

void draw_instruments_panel(Session& session, Controls& controls) {
  Instruments& instruments = session.instruments;
  if (dock_title("Measure")) instruments.is_open = false;
  const float third = share_of_line(3);
  for (std::size_t i = 0; i < instrument_pages.size(); ++i) {
    if (i % 3 != 0) ImGui::SameLine();
    if (button(instrument_pages[i].name, instrument_pages[i].about, third,
               instruments.kind == static_cast<Instrument>(i)))
      instruments.kind = static_cast<Instrument>(i);
  }
  const bool is_fit = instruments.kind == Instrument::fit;
  ImGui::BeginChild("found", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (!is_fit || instruments.result() == nullptr)
    paragraph(instrument_pages.at(static_cast<std::size_t>(instruments.kind)).about);
  is_fit ? recording_rows(session, controls) : question_rows(session);
  if (instruments.is_busy()) {
    if (job_row("Measuring", instruments.progress(), "Stop###measuring",
                "Give up this measurement"))
      instruments.cancel();
  } else if ((!is_fit || !instruments.recording_file.empty()) &&
             button(is_fit ? "Fit again###measure" : "Measure###measure",
                    "With the map as it now is", -1, !is_fit)) {
    trying(session.notices, [&] { instruments.measure(session.map, session.launch); });
  }
  if (instruments.result() != nullptr) draw_result(session, controls, *instruments.result());
  ImGui::EndChild();
  if (instruments.result() != nullptr) save_row(session, *instruments.result());
}

}  // namespace swingmap::ui
